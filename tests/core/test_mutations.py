"""Seeded damage to headers and reports gives a result or a refusal, and never a fault of ours."""

import json
import struct
from contextlib import suppress

import numpy as np
import pytest

from gliomaseg.client.comparison import compare_reports, parse_report
from gliomaseg.contract import InvalidInput, Job, MriSequence
from gliomaseg.core.phantom import make_phantom
from tests.dicom_fixtures import source_files, write_study
from tests.images import saved
from tests.reports import segmented

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore")]

ODD_NUMBERS = (0, -1, 1e-30, 1e-3, 3, 900, 1e38, -1e38, np.nan, np.inf)
# pixdim, vox_offset and the scaling; then the quaternion, its offsets and the sform.
FLOAT_OFFSETS = (*range(76, 120, 4), *range(256, 328, 4))
SHORT_OFFSETS = (*range(40, 56, 2), 70, 72, 122, 252, 254)
ODD_JSON = (None, {}, [], "", "text", -1, 1e308, 10**400, True, [[]], {"a": None}, float("nan"))


@pytest.fixture(scope="module")
def images():
    made = make_phantom(spacing=3).images
    return {sequence: made[sequence] for sequence in (MriSequence.T1C, MriSequence.FLAIR)}


def segment_or_refuse(pipeline, folder):
    with suppress(InvalidInput):
        volume = segmented(pipeline, Job(source_files(folder))).report["volumes_ml"]["whole_tumour"]
        assert 0 <= volume < 2400


@pytest.mark.parametrize("seed", range(25))
def test_a_damaged_nifti_header(small_pipeline, images, tmp_path, seed):
    random = np.random.default_rng(seed)
    paths = [saved(image, tmp_path / f"{sequence}.nii").path for sequence, image in images.items()]
    content = bytearray((path := paths[seed % 2]).read_bytes())
    for _ in range(2):
        if random.random() < 0.75:
            struct.pack_into(
                "<f", content, random.choice(FLOAT_OFFSETS), random.choice(ODD_NUMBERS)
            )
        else:
            value = random.choice([-1, 0, 1, 2, 4, 5, 16, 32, 128, 32767])
            struct.pack_into("<h", content, random.choice(SHORT_OFFSETS), value)
    path.write_bytes(content)
    segment_or_refuse(small_pipeline, tmp_path)


@pytest.mark.parametrize("seed", range(20))
def test_damaged_dicom_headers(small_pipeline, images, tmp_path, seed):
    random = np.random.default_rng(seed)
    paths = sorted((write_study(images, tmp_path) / "SE2").iterdir())
    first = paths[0].read_bytes()
    # An element's VR or the start of its value, in one file or in all.
    tags = [at for at in range(132, first.index(b"\xe0\x7f\x10\x00")) if _is_element(first, at)]
    at = random.choice(tags)
    tag = first[at : at + 6]
    offset, damage = [
        (4, random.choice([b"XX", b"US", b"SQ", b"FD", b"DS", b"OB", b"AT"])),
        (8, random.bytes(2)),
    ][seed % 2]
    for path in paths if seed % 3 else paths[len(paths) // 2 :][:1]:
        content = bytearray(path.read_bytes())
        start = content.index(tag, 132) + offset
        content[start : start + 2] = bytes(damage)
        path.write_bytes(content)
    segment_or_refuse(small_pipeline, tmp_path)


def _is_element(content, at):
    group, vr = content[at : at + 2], content[at + 4 : at + 6]
    return (
        group[0] in (8, 0x10, 0x18, 0x20, 0x28) and not group[1] and vr.isupper() and vr.isalpha()
    )


@pytest.mark.parametrize("vr", [b"XX", b"FD", b"SQ"])
def test_a_damaged_patient_name_is_refused(small_pipeline, images, tmp_path, vr):
    for path in write_study(images, tmp_path).rglob("IM*"):
        path.write_bytes(path.read_bytes().replace(b"\x10\0\x10\0PN", b"\x10\0\x10\0" + vr))
    with pytest.raises(InvalidInput, match="damaged"):
        small_pipeline.segment(Job(source_files(tmp_path)))


def places(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from places(value[key], (*path, key))


def test_any_damaged_field_of_a_report_is_refused_or_harmless(small_pipeline, images, tmp_path):
    files = tuple(saved(image, tmp_path / f"{sequence}.nii") for sequence, image in images.items())
    content = small_pipeline.segment(Job(files))["report.json"]
    whole, refused = json.loads(content), 0
    for *parents, key in places(whole):
        for odd in ODD_JSON:
            damaged = holder = json.loads(content)
            for parent in parents:
                holder = holder[parent]
            holder[key] = odd
            try:
                report = parse_report(json.dumps(damaged).encode(), "report.json")
            except InvalidInput:
                refused += 1
                continue
            for pair in ((whole, report), (report, whole)):
                assert all(change.cells for change in compare_reports(*pair).changes)
    assert refused > 100
