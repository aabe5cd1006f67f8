"""Our SEG and SR in a real OHIF, which reads them from Orthanc. `make ohif` fetches it."""

import io
import json
import os
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import pytest
from PIL import Image as Picture

from gliomaseg.contract import MriSequence
from gliomaseg.core.phantom import make_phantom
from gliomaseg.core.write.dicom import result_files
from tests.browser import new_page, running_browser
from tests.dicom_fixtures import STUDY_UID, findings_for, write_series
from tests.pacs import running_orthanc
from tests.service import eventually

pytestmark = pytest.mark.slow
RELEASES = sorted((Path(__file__).parents[3] / ".venv/ohif").glob("*"))


def configuration(root):
    archive = {"name": "orthanc", "qidoRoot": root, "wadoRoot": root, "enableStudyLazyLoad": True}
    archive |= {"imageRendering": "wadors", "thumbnailRendering": "wadors"}
    source = {"namespace": "@ohif/extension-default.dataSourcesModule.dicomweb"}
    return {
        "routerBasename": "/",
        "extensions": [],
        "modes": [],
        "investigationalUseDialog": {"option": "never"},
        "defaultDataSourceName": "orthanc",
        "dataSources": [source | {"sourceName": "orthanc", "configuration": archive}],
    }


def serve(page, release, orthanc):
    """OHIF's files at Orthanc's own address, and nothing from anywhere else."""

    def answer(route):
        path = urlsplit(route.request.url).path.lstrip("/")
        if not route.request.url.startswith(f"{orthanc.url}/"):
            route.abort()
        elif path.startswith("dicom-web"):
            route.continue_()
        elif path == "app-config.js":
            script = f"window.config = {json.dumps(configuration(orthanc.web))}"
            route.fulfill(body=script, content_type="text/javascript")
        else:
            route.fulfill(path=release / (path if (release / path).is_file() else "index.html"))

    page.context.route("**", answer)
    page.add_init_script("localStorage.setItem('shownTours', '[\"basicViewerTour\"]')")


def viewport(page):
    shot = page.screenshot(clip=page.locator("[data-cy=viewport-pane]").first.bounding_box())
    return np.asarray(Picture.open(io.BytesIO(shot)).convert("RGB"), int)


def shows_a_brain(page):
    pixels = viewport(page)
    return ((np.ptp(pixels, axis=2) < 5) & (pixels[..., 0] > 40)).mean() > 0.1


def shows_the_whole_tumour(page):
    red, _, blue = viewport(page)[100:-100, 100:-100].T
    return (blue - red > 60).sum() > 50


@pytest.mark.parametrize("release", RELEASES or [None], ids=lambda path: path and path.name)
def test_ohif_opens_the_report_and_the_segments(release, tmp_path):
    if release is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("OHIF is missing: make ohif")
    phantom = make_phantom(spacing=3)
    write_series(phantom.images[MriSequence.T1C], tmp_path / "study")
    labels = np.minimum(phantom.truth.labels.array, 2)  # so that one group has no volume
    findings = findings_for(tmp_path / "study", labels)
    for name, content in result_files(findings).items():
        if "key_image" not in name:
            (tmp_path / "study" / Path(name).name).write_bytes(content)
    with running_orthanc(tmp_path) as orthanc, running_browser("chromium") as browser:
        orthanc.upload(sorted((tmp_path / "study").iterdir()))
        page, errors = new_page(browser, 1100, 800), []
        page.on("pageerror", lambda error: errors.append(error))
        serve(page, release, orthanc)
        page.goto(f"{orthanc.url}/viewer?StudyInstanceUIDs={STUDY_UID}")
        series = page.locator("[data-cy=study-browser-thumbnail-no-image]")

        series.filter(has_text="gliomaseg report").dblclick()
        page.locator("[data-cy=viewport-pane] svg").get_by_text("Volume").first.wait_for()
        eventually(lambda: shows_a_brain(page))

        series.filter(has_text="gliomaseg SEG").dblclick()
        page.locator("[data-cy=yes-hydrate-btn]").last.click()
        eventually(lambda: shows_the_whole_tumour(page))
        page.context.unroute_all(behavior="ignoreErrors")
    # OHIF may still be drawing a viewport when the next series takes its place, whatever that is.
    assert not [error for error in errors if "viewport has been destroyed" not in error.message]
