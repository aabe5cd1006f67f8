import re

import numpy as np
import pytest

from gliomaseg.contract import MriSequence, Region
from gliomaseg.core.image import Image, Segmentation
from gliomaseg.core.write.html_report import html_files
from tests.browser import new_page, running_browser
from tests.reports import findings_of

MARKUP = "</td><script>alert(1)</script>"


@pytest.mark.slow
def test_a_busy_report_prints_on_one_page_and_keeps_text_as_text(phantom):
    labels = phantom.truth.labels.array.copy()
    for index in range(8):
        labels[40:46, 40 + 10 * index : 46 + 10 * index, 70:76] = 3
    findings = findings_of(
        phantom.images,
        Segmentation(Image(labels, phantom.truth.grid)),
        warnings=[MARKUP, "A second warning.", "A third warning."],
        sequences={s: {"source": MARKUP, "reason": "identified by its look"} for s in MriSequence},
        confidence=dict.fromkeys(Region, 0.9),
    )
    with running_browser() as browser:
        page, requests = new_page(browser), []
        page.on("request", lambda request: requests.append(request.url))
        page.set_content(html_files(findings)["report.html"].decode())
        text = page.inner_text("body")
        widths = page.evaluate("[...document.images].map((image) => image.naturalWidth)")
        printed = [page.pdf(format=paper) for paper in ("A4", "Letter")]
    assert [len(re.findall(rb"/Type /Page\b", pdf)) for pdf in printed] == [1, 1]
    assert widths == [400] * 4 and not requests
    assert text.count(MARKUP) == 5
    for expected in ("test-model", "research use only", "largest 5 of 9", "right", "left"):
        assert expected in text
    assert f"{findings.report['volumes_ml'][Region.WHOLE_TUMOUR]:.2f}" in text


def test_a_report_without_tumour_or_t1c(phantom):
    empty = Image(np.zeros_like(phantom.truth.labels.array), phantom.truth.grid)
    images = {MriSequence.T2: phantom.images[MriSequence.T2]}
    findings = findings_of(images, Segmentation(empty, tuple(Region)[:2]), edited=True)
    page = html_files(findings)["report.html"].decode()
    assert "not assessed" in page and "Edited:" in page and "Lesions" not in page
