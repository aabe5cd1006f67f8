"""Features against pyradiomics, on the same classes and settings. Part of `benchmarks.cohort`.

`python -m benchmarks.cohort_features DATA` compares the two on a parameter file with filters.
"""

import json
import logging
import math
import time
from collections.abc import Callable, Mapping, Sequence

import numpy as np
import SimpleITK as sitk
from radiomics import getFeatureClasses
from radiomics.featureextractor import RadiomicsFeatureExtractor

from benchmarks.harness import data_parser
from gliomaseg.contract import MriSequence
from gliomaseg.core.cases import Case, find_cases
from gliomaseg.core.features.catalogue import BIN_COUNT, FAMILIES, TEXTURE_FAMILIES
from gliomaseg.core.features.extraction import extract
from gliomaseg.core.features.protocol import Protocol, read_protocol
from gliomaseg.core.features.subject import Subject
from gliomaseg.core.given_mask import read_mask
from gliomaseg.core.image import Image, Segmentation, bounding_box, foreground, resample
from gliomaseg.core.image.itk import to_itk
from gliomaseg.core.intake import take_in
from gliomaseg.core.journal import Journal

Row = Mapping[str, float | None]


def extractor_of(*families: str) -> RadiomicsFeatureExtractor:
    extractor = RadiomicsFeatureExtractor(binCount=BIN_COUNT, additionalInfo=False)
    extractor.disableAllFeatures()
    known = {family: getFeatureClasses()[family].getFeatureNames() for family in families}
    extractor.enableFeaturesByName(
        **{family: [name for name in FAMILIES[family] if name in known[family]] for family in known}
    )
    return extractor


def with_pyradiomics(brains: Mapping[MriSequence, Image], segmentation: Segmentation) -> Row:
    """At its best: images in memory and cropped, shape once a region, and only our features."""
    shape, intensity = extractor_of("shape"), extractor_of("firstorder", *TEXTURE_FAMILIES)
    values = {name: brain.array.T[foreground(brain.array).T] for name, brain in brains.items()}
    scales = {name: (inside.mean(), inside.std()) for name, inside in values.items()}
    row = {}
    for region in segmentation.regions:
        whole = segmentation.mask(region)
        if (box := bounding_box(whole, margin=1)) is None:
            continue
        grid = segmentation.grid.crop(box)
        mask = to_itk(Image(whole[box].astype(np.uint8), grid))
        runs: list[tuple[str, RadiomicsFeatureExtractor, sitk.Image]] = [(region, shape, mask)]
        for name, (mean, spread) in scales.items():
            scores = to_itk(Image((brains[name].array[box] - mean) / spread, grid))
            runs.append((f"{region}_{name}", intensity, scores))
        for prefix, extractor, image in runs:
            found = extractor.execute(image, mask)
            row |= {key.replace("original", prefix): float(value) for key, value in found.items()}
    return row


def compare_features(cases: Sequence[Case]) -> tuple[dict[str, np.ndarray], float]:
    """Each tool's wall and CPU seconds a case, and the share of values that agree within 1%."""
    logging.getLogger("radiomics").setLevel(logging.ERROR)
    tools: dict[str, Callable[[Mapping[MriSequence, Image], Segmentation], Row]] = {
        "gliomaseg": lambda brains, mask: extract(Subject(brains, mask), Protocol()),
        "pyradiomics": with_pyradiomics,
    }
    seconds = {tool: np.zeros(2) for tool in tools}
    differences = []
    for case in cases:
        job = case.labelled_job()
        study = take_in(job, Journal())
        mask = read_mask(case.references[0], job, study, Journal())
        rows = []
        for tool, work in tools.items():
            start = np.array([time.perf_counter(), time.process_time()])
            rows.append(work(study.brains, mask))
            seconds[tool] += np.array([time.perf_counter(), time.process_time()]) - start
        differences += [
            abs(ours / theirs - 1)
            for name, theirs in rows[1].items()
            if theirs and (ours := rows[0][name]) is not None and "Kurtosis" not in name
        ]
    means = {tool: total / len(cases) for tool, total in seconds.items()}
    return means, float(np.mean(np.less(differences, 0.01)))


PROTOCOL = {
    "setting": {"normalize": True, "normalizeScale": 100, "binWidth": 5, "voxelArrayShift": 300},
    "imageType": {"Original": {}, "LoG": {"sigma": [2.0, 3.0]}, "Wavelet": {}},
    "featureClass": {
        family: [name for name in FAMILIES[family] if name in known.getFeatureNames()]
        for family, known in getFeatureClasses().items()
        if family in FAMILIES
    },
}


def compare_protocol(case: Case, **setting: object) -> tuple[float, float, float]:
    """Our seconds, pyradiomics', and the share of values within 1%. Both get images in memory."""
    logging.getLogger("radiomics").setLevel(logging.ERROR)
    file = PROTOCOL | {"setting": PROTOCOL["setting"] | setting}
    study = take_in(job := case.labelled_job(), Journal())
    mask = read_mask(case.references[0], job, study, Journal())
    scans = {name: resample(study.aligned(name), mask.grid) for name in study.scans}
    began = time.perf_counter()
    ours = extract(Subject(study.brains, mask, scans), read_protocol(json.dumps(file)))
    between, agree = time.perf_counter(), []
    extractor = RadiomicsFeatureExtractor(file)
    for region in mask.regions:
        inside = to_itk(Image(mask.mask(region).view(np.uint8), mask.grid))
        for sequence, scan in scans.items():
            for key, theirs in extractor.execute(to_itk(scan), inside).items():
                name = key.removeprefix("original_")
                own = ours.get(
                    f"{region}_{name}" if "shape" in name else f"{region}_{sequence}_{name}"
                )
                if own is not None:
                    agree.append(
                        math.isclose(
                            own + 3 * ("Kurtosis" in name), theirs, rel_tol=0.01, abs_tol=1e-9
                        )
                    )
    return between - began, time.perf_counter() - between, float(np.mean(agree))


if __name__ == "__main__":
    case = find_cases(data_parser(__doc__).parse_args().data / "val")[0]
    for spacing in (None, [2, 2, 2]):
        print(
            spacing, np.round(compare_protocol(case, resampledPixelSpacing=spacing), 4), flush=True
        )
