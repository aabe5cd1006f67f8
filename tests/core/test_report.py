"""The HTML and PDF report, and its opening sentence."""

import io
from dataclasses import replace

import numpy as np
import pytest
from pypdf import PdfReader

from gliomaseg.contract import FlagCode, MriSequence, Region
from gliomaseg.contract.report import remark
from gliomaseg.core.image import Image, Segmentation
from gliomaseg.core.write import impression
from gliomaseg.core.write.impression import site_of
from gliomaseg.core.write.report import html_files, pdf_files
from tests.browser import new_page, running_browser
from tests.reports import findings_of

MARKUP = '</td><script>alert(1)</script>#panic("x")$*@a'


@pytest.fixture(scope="module")
def busy(phantom):
    labels = phantom.truth.labels.array.copy()
    for index in range(8):
        labels[40:46, 40 + 10 * index : 46 + 10 * index, 70:76] = 3
    findings = findings_of(
        phantom.images,
        Segmentation(Image(labels, phantom.truth.grid)),
        needs_review=True,
        flags=[remark(FlagCode.WEAK_ALIGNMENT, MARKUP)],
        sequences={s: {"source": MARKUP, "reason": "identified by its look"} for s in MriSequence},
        confidence=dict.fromkeys(Region, 0.9),
        study_date="2031-02-03",
        midline_shift_mm=-6.2,
    )
    return replace(findings, case="Müller-Łukasz 7")


def check_text(text, findings):
    text = " ".join(text.replace("\N{ZERO WIDTH SPACE}", "").split())
    assert text.replace(" ", "").count(MARKUP) == 5
    volume = f"{findings.report['volumes_ml'][Region.WHOLE_TUMOUR]:.2f}"
    number = findings.report["lesions"][0]["diameters"]["slice"] + 1
    for expected in (
        *("test-model", "research use only", "largest 5 of 9", "Müller-Łukasz 7", "2031-02-03"),
        *("oedema or non-enhancing tumour", "6 mm to the left", "unvalidated", "F14", volume),
        f"axial slice {number}",
    ):
        assert expected in text
    assert (
        text.index(findings.report["impression"]) < text.index("Needs review") < text.index(volume)
    )


@pytest.mark.slow
def test_the_page_has_it_all_keeps_text_as_text_and_fetches_nothing(busy):
    with running_browser() as browser:
        page, requests = new_page(browser), []
        page.on("request", lambda request: requests.append(request.url))
        page.set_content(html_files(busy)["report.html"].decode())
        check_text(page.inner_text("body"), busy)
        widths = page.evaluate("[...document.images].map((image) => image.naturalWidth)")
    assert widths == [400] * 4 and not requests


def test_the_pdf_has_the_same_on_two_pages_that_each_name_the_case(busy):
    pages = PdfReader(io.BytesIO(pdf_files(busy)["report.pdf"])).pages
    assert [len(page.images) for page in pages] == [4, 0]
    assert all("Müller-Łukasz 7" in page.extract_text() for page in pages)
    check_text("\n".join(page.extract_text() for page in pages), busy)


def test_a_report_without_tumour_or_t1c(phantom):
    empty = Image(np.zeros_like(phantom.truth.labels.array), phantom.truth.grid)
    images = {MriSequence.T2: phantom.images[MriSequence.T2]}
    findings = findings_of(images, Segmentation(empty, tuple(Region)[:2]), edited=True)
    page = html_files(findings)["report.html"].decode()
    assert "not assessed" in page and "Edited:" in page and "Lesions" not in page
    assert (
        "No tumour was found."
        in PdfReader(io.BytesIO(pdf_files(findings)["report.pdf"])).pages[0].extract_text()
    )


def test_the_sentence_claims_no_more_than_was_assessed_or_scanned(busy):
    report = busy.report
    assert report["impression"].startswith("Right ")
    assert report["impression"].endswith(
        "shifting the midline 6 mm to the left; 8 smaller lesions."
    )
    assert "shifting" not in impression(report | {"midline_shift_mm": None})
    assert "at least" in impression(report | {"flags": [remark(FlagCode.TUMOUR_AT_EDGE, "")]})
    lesion = report["lesions"][0]
    for enhancing, words in ((None, "enhancement not assessed"), (0, "no enhancement found")):
        volumes = lesion["volumes_ml"] | {Region.ENHANCING_TUMOUR: enhancing}
        assert words in impression(report | {"lesions": [lesion | {"volumes_ml": volumes}]})


@pytest.mark.parametrize(
    ("lobe", "shares", "site"),
    [
        ("frontal", {"frontal": 0.8, "parietal": 0.2}, "left frontal"),
        ("temporal", {"temporal": 0.6, "frontal": 0.4}, "left frontotemporal"),
        ("occipital", {"occipital": 0.6, "parietal": 0.4}, "left parieto-occipital"),
        ("insula", {"insula": 0.7, "basal ganglia": 0.3}, "left insular"),
        ("deep", {"thalamus": 0.7, "temporal": 0.3}, "left deep"),
    ],
)
def test_a_site_is_named_as_radiologists_name_it(lobe, shares, site):
    assert site_of({"side": "left", "location": {"lobe": lobe, "shares": shares}}) == site
