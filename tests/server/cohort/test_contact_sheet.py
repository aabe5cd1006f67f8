from pathlib import Path

import pytest
from PIL import Image

from gliomaseg.contract import GliomasegError
from gliomaseg.server.cohort.contact_sheet import write_contact_sheet
from gliomaseg.server.cohort.store import Store
from gliomaseg.server.cohort.tables import Status, Summary
from gliomaseg.server.cohort.work import CohortConfig
from tests.browser import running_browser

pytestmark = pytest.mark.slow

AWKWARD = 'javascript:<b>#1 & "50%"?'


def done(name, confidence):
    cells = {"confidence": confidence, "needs_review": False, "warnings": "<i>Careful.</i>"}
    return Summary(name, Status.DONE, cells | {"sequences": "flair"})


def test_hundreds_of_cases_load_as_they_are_seen_least_confident_first(tmp_path):
    summaries = [done("given", None), *(done(f"c{n}", 1 - n / 1000) for n in range(500))]
    summaries += [done(AWKWARD, 0.0), Summary.failed("bad", GliomasegError("<u>Truncated.</u>"))]
    store = Store(tmp_path, CohortConfig("hash", ()))
    with store.claimed():
        write_contact_sheet(store, summaries)
    (tmp_path / AWKWARD).mkdir()
    Image.new("RGB", (800, 830)).save(tmp_path / AWKWARD / "overlay.png")

    with running_browser() as browser:
        page = browser.new_page()
        requested = []
        page.on("request", lambda request: requested.append(request.url))
        page.goto((tmp_path / "contact-sheet.html").as_uri())
        names = page.locator("figcaption b").all_text_contents()
        assert (names[:2], names[-2:]) == ([AWKWARD, "c499"], ["c0", "given"])
        page.wait_for_function("document.images[0].naturalWidth === 800")
        assert len(requested) < 100
        assert all(url.startswith(tmp_path.as_uri()) for url in requested)
        assert page.locator("td").text_content() == "<u>Truncated.</u>"
        assert page.locator("i, u").count() == 0

        page.locator("main input").first.check()
        page.reload()
        page.check("#only")
        assert page.locator("figure:visible").count() == 1
        with page.expect_download() as download:
            page.click("#save")
        assert Path(download.value.path()).read_text() == f"{AWKWARD}\n"
