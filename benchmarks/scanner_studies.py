"""Scanner-like DICOM studies made from prepared cases, for the benchmarks that need them."""

import zlib
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from gliomaseg.contract import Job, MriSequence
from gliomaseg.core.cases import Case
from gliomaseg.core.image import Affine, Image
from gliomaseg.core.intake import read_named_scans
from gliomaseg.core.journal import Journal
from gliomaseg.training.data.scanner_simulation import scanner_like
from tests.dicom_fixtures import uid, write_series


def images_of(case: Case) -> dict[MriSequence, Image]:
    return {name: scan.image for name, scan in read_named_scans(Job(case.files), Journal()).items()}


def write_scanner_like(
    case: Case, folder: Path, *, skull: bool
) -> tuple[Mapping[MriSequence, str], Mapping[MriSequence, Affine]]:
    """Write series that are undescribed and in random order; give each one's name and motion."""
    random = np.random.default_rng(zlib.crc32(case.name.encode()))
    scans, motions = scanner_like(images_of(case), random, skull=skull)
    names = {}
    for sequence, number in zip(scans, random.permutation(len(scans)).tolist(), strict=True):
        write_series(
            scans[sequence],
            folder / f"SE{number + 1}",
            number=number + 1,
            FrameOfReferenceUID=uid("frame", number),
        )
        names[sequence] = f"series {number + 1}"
    return names, motions
