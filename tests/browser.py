"""A real `gliomaseg view` process, and a headless browser to look at it."""

import io
import subprocess
from contextlib import contextmanager

import numpy as np
from PIL import Image as Picture
from playwright.sync_api import sync_playwright

from tests.programs import require
from tests.service import GLIOMASEG

_FIREFOX_OFFLINE = {
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "toolkit.telemetry.enabled": False,
    "network.dns.disabled": True,  # it then reaches no host by name
}


@contextmanager
def running_viewer(*arguments, **options):
    """Gives its URL and its process."""
    command = [*GLIOMASEG, "view", "--no-browser", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process.stdout.readline().strip(), process
        finally:
            process.terminate()


@contextmanager
def running_browser(name="chromium-headless-shell"):
    with sync_playwright() as playwright:
        if name == "firefox":  # as Mozilla ships it, driven through WebDriver BiDi
            yield playwright.firefox.launch(
                channel="moz-firefox",
                executable_path=require("firefox-esr"),
                firefox_user_prefs=_FIREFOX_OFFLINE,
            )
        else:
            yield playwright.chromium.launch(
                executable_path=require(name),
                args=["--enable-unsafe-swiftshader"],
            )


def new_page(browser, width=1200, height=760):
    page = browser.new_page(viewport={"width": width, "height": height})
    page.set_default_timeout(60_000)
    return page


def settle(page):
    """Wait for a study to open or fail, and give the failure's text, if any."""
    page.wait_for_selector("body[data-state=ready], body[data-state=failed]")
    return page.text_content("#failure")


def drop(page, path, opens=True):
    """Drop a file or a folder as the desktop would."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 300, "y": 300, "data": data})
    page.wait_for_selector(
        "body[data-state=opening], body[data-state=failed]" if opens else "dialog[open]"
    )


def views_on_screen(page):
    """The axial, coronal, sagittal and 3D views' RGB pixels, as the user sees them."""
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    shot = page.screenshot(clip=page.locator("#stage").bounding_box())
    pixels = np.asarray(Picture.open(io.BytesIO(shot)).convert("RGB"), int)
    return [view for row in np.array_split(pixels, 2) for view in np.array_split(row, 2, axis=1)]
