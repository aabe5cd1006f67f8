import io
import shutil
import subprocess
import warnings
from dataclasses import replace
from pathlib import Path

import highdicom
import numpy as np
import pydicom
import pytest
from nibabel.affines import apply_affine
from pydicom.sr.codedict import codes
from pypdf import PdfReader

from gliomaseg.contract import Job, MriSequence, Output, Region, SourceFile
from gliomaseg.core.image import Image
from gliomaseg.core.phantom import make_phantom
from gliomaseg.core.read import read_image
from gliomaseg.core.read.dicom import find_series
from gliomaseg.core.write import output_files
from gliomaseg.core.write.dicom import result_files
from gliomaseg.core.write.dicom.captures import overlay_series_files
from gliomaseg.core.write.dicom.elements import encode
from gliomaseg.core.write.dicom.notice import make_notice
from gliomaseg.core.write.dicom.rtstruct import rtstruct_files
from gliomaseg.core.write.key_images import slice_name
from tests.dicom_fixtures import (
    PLANES,
    TUMOUR,
    assert_same_image,
    findings_for,
    numbered_image,
    plane_affine,
    save,
    series_datasets,
    source_files,
    tumour_findings,
    uid,
    write_series,
    write_study,
)
from tests.programs import require
from tests.reports import segmented

SOURCES = [(plane, False) for plane in PLANES] + [("oblique", True), ("sagittal", True)]
TYPE_2 = "PatientName PatientID PatientBirthDate PatientSex StudyDate StudyTime StudyID "
TYPE_2 += "AccessionNumber ReferringPhysicianName SeriesNumber InstanceNumber SliceThickness"
ANONYMISED = dict.fromkeys([*TYPE_2.split(), "FrameOfReferenceUID"]) | {
    "PatientIdentityRemoved": "YES"
}
TO_RAS = np.diag([-1, -1, 1, 1])


def all_files(findings):
    return result_files(findings, with_pdf=True) | rtstruct_files(findings)


def datasets_of(files):
    return {name[6:-4]: pydicom.dcmread(io.BytesIO(content)) for name, content in files.items()}


def groups_of(files):
    document = highdicom.sr.srread(io.BytesIO(files["dicom/sr.dcm"]))
    groups = document.content.get_volumetric_roi_measurement_groups()
    return {group.tracking_identifier: group for group in groups}


def values_of(group):
    return {found.name.meaning: found.value for found in group.get_measurements()}


def remarks_of(files):
    return [item.TextValue for item in datasets_of(files)["sr"].ContentSequence[-1].ContentSequence]


def write(files, folder):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return [folder / name for name in files]


def complaints(*command):
    done = subprocess.run(
        [require(command[0]), *command[1:]], capture_output=True, errors="replace"
    )
    lines = (done.stdout + done.stderr).splitlines()
    failed = [f"exit {done.returncode}"] if done.returncode else []
    return [line for line in lines if line.startswith(("Error", "E:", "W:", "F:"))] + failed


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"plane": "sagittal", "enhanced": True},
        {"plane": "oblique", **ANONYMISED},
        {"labels": TUMOUR * 0},
        {"labels": np.minimum(TUMOUR, 2), "regions": tuple(Region)[:2]},
        {"edited": True, "PatientName": "Müller^Jürgen=山田^太郎"},
    ],
    ids=["axial", "enhanced", "anonymised", "no tumour", "not assessed", "edited"],
)
def test_dciodvfy_and_dcmtk_find_no_errors(tmp_path, options):
    findings = tumour_findings(tmp_path / "in", **options)
    source = findings.study.scans[findings.study.anchor].series.stack.frames[0].instance
    files = all_files(findings) | dict(list(overlay_series_files(findings).items())[:1])
    paths = write(files | {"notice.dcm": encode(make_notice(source, "a_code", "Why."))}, tmp_path)
    assert len(paths) == 9 + findings.report["tumour_found"]
    assert {path.name: found for path in paths if (found := complaints("dciodvfy", path))} == {}
    assert complaints("dcentvfy", *paths) == []
    found = complaints("dsrdump", tmp_path / "dicom/sr.dcm")
    assert [line for line in found if "does not support this Specific Character" not in line] == []


@pytest.mark.parametrize(("plane", "enhanced"), SOURCES)
def test_the_seg_read_back_equals_the_nifti_masks(tmp_path, plane, enhanced):
    findings = tumour_findings(tmp_path / "in", plane=plane, enhanced=enhanced)
    write(output_files(findings, frozenset()), tmp_path)
    seg = highdicom.seg.segread(tmp_path / "dicom/seg.dcm")
    assert seg.NumberOfFrames == 3 * TUMOUR.shape[2]
    volume = seg.get_volume()
    for index, region in enumerate(Region):
        assert seg.get_segment_description(index + 1).segment_label == region.display_name
        mask = read_image(SourceFile.at(tmp_path / f"{region}.nii.gz"))
        assert mask.array.any()
        assert_same_image(Image.from_affine(volume.array[..., index], TO_RAS @ volume.affine), mask)


@pytest.mark.parametrize("enhanced", [False, True])
def test_each_frame_refers_to_the_source_frame_that_it_lies_on(tmp_path, enhanced):
    # Slices run against the normal, beside an echo that is left out; the pixels are the labels.
    image = Image.from_affine(TUMOUR, numbered_image("oblique").grid.affine * [1, 1, -1, 1])
    sources = series_datasets(image, enhanced=enhanced, EchoTime=90)
    other = series_datasets(image, enhanced=enhanced, EchoTime=9, SOPInstanceUID="1.2")
    save(other + sources, tmp_path)
    findings = findings_for(tmp_path, find_series(source_files(tmp_path))[0].read().array)
    seg = datasets_of(result_files(findings))["seg"]
    by_uid = {source.SOPInstanceUID: source for source in sources}
    for groups, pixels in zip(seg.PerFrameFunctionalGroupsSequence, seg.pixel_array, strict=True):
        reference = groups.DerivationImageSequence[0].SourceImageSequence[0]
        source = by_uid[reference.ReferencedSOPInstanceUID]
        labels = source.pixel_array
        if enhanced:
            index = reference.ReferencedFrameNumber - 1
            labels, source = (
                labels[index],
                source.PerFrameFunctionalGroupsSequence[index].PlanePositionSequence[0],
            )
        region = list(Region)[groups.SegmentIdentificationSequence[0].ReferencedSegmentNumber - 1]
        np.testing.assert_array_equal(pixels, np.isin(labels, region.labels))
        assert groups.PlanePositionSequence[0].ImagePositionPatient == source.ImagePositionPatient


def test_segments_have_codes_colours_and_the_model(tmp_path):
    findings = tumour_findings(tmp_path)
    found = datasets_of(all_files(findings))
    segments = found["seg"].SegmentSequence
    types = [segment.SegmentedPropertyTypeCodeSequence[0] for segment in segments]
    assert [code.CodeValue for code in types] == ["4147007", "372087000", "108369006"]
    assert {code.CodingSchemeDesignator for code in types} == {"SCT"}
    for segment, region in zip(segments, Region, strict=True):
        colour = highdicom.color.CIELabColor.from_dicom_value(segment.RecommendedDisplayCIELabValue)
        assert colour.to_rgb() == pytest.approx(region.colour, abs=1)
    for dataset in found.values():
        assert dataset.SoftwareVersions[1:] == ["test-model", findings.report["model"]["hash"]]
        assert "research only" in dataset.SeriesDescription
        assert dataset.Manufacturer == "gliomaseg"


def test_the_report_has_the_measurements_and_refers_to_the_segments(tmp_path):
    findings = tumour_findings(tmp_path)
    files = result_files(findings)
    groups, seg = groups_of(files), datasets_of(files)["seg"]
    for segment, region in zip(seg.SegmentSequence, Region, strict=True):
        group = groups[region.display_name]
        millilitres = np.isin(TUMOUR, region.labels).sum() * 0.9 * 1.1 * 3 / 1000
        assert values_of(group)["Volume"] == pytest.approx(millilitres, abs=1e-3)
        assert group.referenced_segment.referenced_sop_instance_uid == seg.SOPInstanceUID
        assert group.referenced_segment.referenced_segment_numbers == [segment.SegmentNumber]
        assert group.tracking_uid == segment.TrackingUID
    diameters = findings.report["lesions"][0]["diameters"]
    whole = values_of(groups["Whole tumour"])
    assert whole["Long axis"] == pytest.approx(diameters["longest_mm"], abs=0.05)
    assert whole["Short axis"] == pytest.approx(diameters["perpendicular_mm"], abs=0.05)


def test_a_diameter_is_drawn_where_it_was_measured(tmp_path):
    findings = tumour_findings(tmp_path, plane="oblique")
    document = highdicom.sr.srread(io.BytesIO(result_files(findings)["dicom/sr.dcm"]))
    lesion, *_ = document.content.get_image_measurement_groups()
    (line,) = lesion.get_measurements(name=codes.SCT.LongAxis)[0].referenced_coordinates
    wanted = line.ContentSequence[0].ReferencedSOPSequence[0].ReferencedSOPInstanceUID
    (source,) = (d for d in map(pydicom.dcmread, tmp_path.iterdir()) if wanted == d.SOPInstanceUID)
    in_patient = highdicom.spatial.ImageToReferenceTransformer.for_image(source)(line.value)
    ends = findings.report["lesions"][0]["diameters"]["longest_ends"]
    np.testing.assert_allclose(apply_affine(TO_RAS, in_patient), ends, atol=0.05)


def test_no_tumour_is_said_in_every_result(tmp_path):
    files = all_files(tumour_findings(tmp_path, labels=TUMOUR * 0))
    found = datasets_of(files)
    assert all("no tumour found" in dataset.SeriesDescription for dataset in found.values())
    assert not found["seg"].pixel_array.any()
    assert [values_of(group) for group in groups_of(files).values()] == [{"Volume": 0}] * 3
    assert "No tumour was found." in remarks_of(files)


def test_a_region_that_was_not_assessed_is_absent_and_not_zero(tmp_path):
    findings = tumour_findings(tmp_path, labels=np.minimum(TUMOUR, 2), regions=tuple(Region)[:2])
    files = all_files(findings)
    found, names = datasets_of(files), ["Whole tumour", "Tumour core"]
    assert [segment.SegmentLabel for segment in found["seg"].SegmentSequence] == names
    assert [roi.ROIName for roi in found["rtstruct"].StructureSetROISequence] == names
    assert list(groups_of(files)) == names


def test_an_edited_mask_is_not_called_automatic(tmp_path):
    files = all_files(tumour_findings(tmp_path, edited=True))
    found = datasets_of(files)
    assert all("edited" in dataset.SeriesDescription for dataset in found.values())
    assert found["seg"].SegmentSequence[0].SegmentAlgorithmType == "SEMIAUTOMATIC"
    assert found["rtstruct"].StructureSetROISequence[0].ROIGenerationAlgorithm == "SEMIAUTOMATIC"
    assert "The mask was supplied or edited by the user." in remarks_of(files)


def test_key_images_show_the_contours_above_a_caption(tmp_path):
    pixels = datasets_of(result_files(tumour_findings(tmp_path)))["key_image_1"].pixel_array
    side = pixels.shape[1]
    for region in (Region.WHOLE_TUMOUR, Region.ENHANCING_TUMOUR):  # whose outline is the core's
        assert (pixels[:side] == region.colour).all(axis=2).any()
    assert pixels[side:].any()


@pytest.mark.parametrize(
    ("character_set", "name"),
    [
        ("ISO_IR 100", "Müller^Jürgen"),
        ("ISO_IR 144", "Иванов^Иван"),
        (["", "ISO 2022 IR 87"], "Yamada^Tarou=山田^太郎"),
        ("GB18030", "Wang^XiaoDong=王^小东"),
        (None, "Müller^Undeclared".encode()),
        ("ISO_IR 192", "ONEWORD"),
    ],
)
@pytest.mark.filterwarnings("error")  # a warning would put the name in the log
def test_the_patient_is_repeated_byte_for_byte(tmp_path, character_set, name):
    findings = tumour_findings(tmp_path, SpecificCharacterSet=character_set, PatientName=name)
    findings.report["warnings"].append("In series 3 (後 \\ é), something.")
    source = pydicom.dcmread(next(tmp_path.iterdir()))
    for dataset in datasets_of(all_files(findings)).values():
        for keyword in ("PatientName", "PatientID", "StudyInstanceUID"):
            assert dataset.get_item(keyword).value == source.get_item(keyword).value
        assert dataset.get("SpecificCharacterSet") == source.get("SpecificCharacterSet")


def test_values_that_an_anonymiser_left_invalid_do_not_stop_the_results(tmp_path):
    paths = write_series(numbered_image(shape=TUMOUR.shape), tmp_path, PatientBirthDate="19000101")
    for path in paths:
        content = path.read_bytes().replace(b"19000101", b"REMOVED ")
        path.write_bytes(
            content.replace(b"1.2.826.0.1.3680043.8.498.", b"1.2.826.0.1.3680043.08.ab.")
        )
    with warnings.catch_warnings(action="error"):
        files = all_files(findings_for(tmp_path, TUMOUR))
    for dataset in datasets_of(files).values():
        assert dataset.StudyInstanceUID == pydicom.dcmread(paths[0]).StudyInstanceUID


def test_uids_repeat_for_a_retry_and_change_with_anything_else(tmp_path):
    def uids(findings):
        found = datasets_of(all_files(findings)).values()
        return {value for d in found for value in (d.SOPInstanceUID, d.SeriesInstanceUID)}

    findings = tumour_findings(tmp_path / "first")
    first = uids(findings)
    assert len(first) == 8 + 5
    (tmp_path / "retry").mkdir()
    for index, path in enumerate(sorted((tmp_path / "first").iterdir(), reverse=True)):
        (tmp_path / "retry" / f"{index}.dcm").write_bytes(path.read_bytes())
    assert uids(findings_for(tmp_path / "retry", TUMOUR)) == first

    changed = TUMOUR.copy()
    changed[0, 0, 0] = 2
    scans = dict(findings.study.scans)
    late = replace(findings.study, scans=scans | {MriSequence.T1: scans[MriSequence.T2]})
    for other in (
        findings_for(tmp_path / "first", changed),
        findings_for(tmp_path / "first", TUMOUR, model_hash="cd" * 32),
        tumour_findings(tmp_path / "other", SeriesInstanceUID=uid("other")),
        replace(findings, study=late),
    ):
        assert first.isdisjoint(uids(other))


def test_results_left_in_the_study_are_not_taken_for_series(tmp_path):
    write(all_files(tumour_findings(tmp_path)), tmp_path)
    (series,) = find_series(source_files(tmp_path))
    assert series.header.Modality == "MR"


@pytest.mark.slow
def test_a_zipped_study_gets_the_same_results_each_time(small_pipeline, tmp_path):
    images = make_phantom(spacing=2).images
    turned = {s: image.oriented_like(plane_affine("sagittal")) for s, image in images.items()}
    path = shutil.make_archive(tmp_path / "study", "zip", write_study(turned, tmp_path / "in"))
    job = Job((SourceFile.at(Path(path)),), outputs=frozenset({Output.RTSTRUCT}))
    first, second = segmented(small_pipeline, job).files, segmented(small_pipeline, job).files
    for name in ("dicom/seg.dcm", "dicom/sr.dcm", "dicom/rtstruct.dcm", "dicom/key_image_1.dcm"):
        assert (
            len({pydicom.dcmread(io.BytesIO(f[name])).SOPInstanceUID for f in (first, second)}) == 1
        )
    write(first, tmp_path)
    volume = highdicom.seg.segread(tmp_path / "dicom/seg.dcm").get_volume()
    mask = read_image(SourceFile.at(tmp_path / "whole_tumour.nii.gz"))
    assert mask.array.any()
    assert_same_image(Image.from_affine(volume.array[..., 0], TO_RAS @ volume.affine), mask)


@pytest.mark.parametrize("plane", ["axial", "sagittal"])
@pytest.mark.parametrize("labels", [TUMOUR, TUMOUR * 0], ids=["tumour", "none"])
def test_every_group_has_coordinates_on_one_image(tmp_path, plane, labels):
    image = numbered_image(plane, labels.shape)
    write_series(Image.from_affine(image.array, image.grid.affine * [1, 1, 0.4, 1]), tmp_path)
    report = datasets_of(result_files(findings_for(tmp_path, labels)))["sr"]
    for group in report.ContentSequence[-2].ContentSequence:
        drawn = [one for n in group.ContentSequence for one in n.get("ContentSequence", [])]
        images = {
            one.ContentSequence[0].ReferencedSOPSequence[0].ReferencedSOPInstanceUID
            for one in drawn
            if one.ValueType == "SCOORD"
        }
        assert len(images) == 1


def test_a_lesion_has_its_site_and_laterality(tmp_path):
    findings = tumour_findings(tmp_path)
    findings.report["lesions"][0] |= {
        "side": "left",
        "location": {"lobe": "temporal", "shares": {"temporal": 1}},
    }
    document = highdicom.sr.srread(io.BytesIO(result_files(findings)["dicom/sr.dcm"]))
    (site,) = document.content.get_image_measurement_groups()[0].finding_sites
    assert (site.value, site.laterality) == (codes.SCT.TemporalLobe, codes.SCT.Left)


def test_only_the_pacs_gets_the_patients_name_unasked(tmp_path):
    findings = tumour_findings(
        tmp_path, PatientName="Synthetic^Zoë", PatientID="SYN-4", AccessionNumber="A-77"
    )
    files = output_files(findings, frozenset({Output.PDF, Output.HTML}))
    inside = pydicom.dcmread(io.BytesIO(files["dicom/pdf.dcm"]))
    for_pacs, plain = (
        PdfReader(io.BytesIO(pdf)).pages[0].extract_text()
        for pdf in (
            inside.EncapsulatedDocument[: inside.EncapsulatedDocumentLength],
            files["report.pdf"],
        )
    )
    for identifier in ("Synthetic, Zoë", "SYN-4", "A-77"):
        assert identifier in for_pacs
        assert identifier not in plain and identifier not in files["report.html"].decode()


def test_slices_have_the_numbers_and_places_of_their_sources(tmp_path):
    sources = series_datasets(numbered_image("oblique", TUMOUR.shape))
    for index, source in enumerate(sources):
        source.InstanceNumber = 40 - index
    save(sources, tmp_path)
    findings = findings_for(tmp_path, TUMOUR)
    diameters = findings.report["lesions"][0]["diameters"]
    by_number = {source.InstanceNumber: source for source in sources}
    named = by_number[int(slice_name(findings.study, diameters).rpartition(" ")[2])]
    to_pixels = highdicom.spatial.ReferenceToPixelTransformer.for_image(named, round_output=False)
    on_it = to_pixels(apply_affine(TO_RAS, diameters["longest_ends"]))
    assert on_it[:, 2] == pytest.approx(0, abs=0.01)

    overlays = datasets_of(overlay_series_files(findings)).values()
    assert sorted(one.InstanceNumber for one in overlays) == sorted(by_number)
    (overlay,) = (one for one in overlays if one.InstanceNumber == named.InstanceNumber)
    rows, columns = np.nonzero((overlay.pixel_array == Region.WHOLE_TUMOUR.colour).all(axis=2))
    middle = np.array([[columns.min() + columns.max() + 1, rows.min() + rows.max() + 1]]) / 2
    in_patient = highdicom.spatial.ImageToReferenceTransformer(
        overlay.ImagePositionPatient, overlay.ImageOrientationPatient, overlay.PixelSpacing
    )(middle)
    assert to_pixels(in_patient)[0] == pytest.approx((14, 16, 0), abs=0.05)


@pytest.mark.parametrize("label", ["ISO_IR 192", "ISO_IR 100", "GB18030", None])
@pytest.mark.parametrize("encoding", ["latin-1", "utf-8"])
def test_a_name_keeps_its_bytes_whatever_the_character_set_claims(tmp_path, label, encoding):
    name = "Müßig^Zoë".encode(encoding).ljust(12, b"x")
    write_series(
        numbered_image("axial", TUMOUR.shape),
        tmp_path,
        **dict.fromkeys(("PatientName", "PatientID", "StudyDescription"), "N" * 12),
        SpecificCharacterSet=label,
    )
    for path in tmp_path.iterdir():
        path.write_bytes(path.read_bytes().replace(b"N" * 12, name))
    for content in all_files(findings_for(tmp_path, TUMOUR)).values():
        assert content.count(name) == 3


def test_a_seg_of_lossy_images_carries_their_method_and_ratio(tmp_path):
    lossy = {"LossyImageCompressionMethod": "ISO_15444_1", "LossyImageCompressionRatio": 8.5}
    files = result_files(tumour_findings(tmp_path / "in", LossyImageCompression="01", **lossy))
    seg = datasets_of(files)["seg"]
    assert {keyword: seg.get(keyword) for keyword in lossy} == lossy
    assert complaints("dciodvfy", write(files, tmp_path)[0]) == []
