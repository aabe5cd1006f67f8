"""From dropping a BraTS case on the page to its first overlay, with a warm service."""

import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from benchmarks.harness import data_parser, machine, print_table
from gliomaseg.client import Client
from tests.browser import drop, new_page, running_browser, running_viewer, settle
from tests.service import running_service

_TIMER = """
addEventListener("drop", () => { window.dropped = performance.now(); }, true);
new MutationObserver(() => {
  if (document.body.dataset.state !== "ready") return;
  // The second frame starts once the one with the overlay has been drawn.
  requestAnimationFrame(() => requestAnimationFrame(() => {
    window.seconds = (performance.now() - window.dropped) / 1000;
  }));
}).observe(document.body, { attributeFilter: ["data-state"] });
"""


def first_overlay_seconds(page: Page, case: Path) -> float:
    page.evaluate("window.seconds = 0")
    drop(page, case)
    if failure := settle(page):
        raise RuntimeError(failure)
    seconds = page.wait_for_function("() => window.seconds").json_value()
    page.wait_for_selector("#render[data-study]")
    page.screenshot()  # lets the 3D view finish before the next drop
    return seconds


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--cases", type=int, default=6)
    arguments = parser.parse_args()
    cases = sorted((arguments.data / "val").resolve().iterdir())[: arguments.cases]
    with running_service() as service, running_viewer("--server", service.address) as (url, _):
        with Client(service.address) as client:
            client.segment(cases[-1], outputs=("html", "images", "uncertainty"))
        with running_browser() as browser:
            page = new_page(browser, 1440, 900)
            page.goto(url)
            page.wait_for_selector("body[data-state=empty]")
            page.evaluate(_TIMER)
            time.sleep(2)  # as a user would, while finding the folder
            seconds = [first_overlay_seconds(page, case) for case in cases]
    print(f"{machine()}; headless Chromium at 1440 × 900, which without a GPU draws on the CPU\n")
    print_table(
        ("Drop to first overlay", "Seconds"),
        [
            ("First study on a fresh page", f"{seconds[0]:.2f}"),
            (f"Median of {len(seconds)} cases", f"{median(seconds):.2f}"),
            ("Slowest", f"{max(seconds):.2f}"),
        ],
    )


if __name__ == "__main__":
    main()
