"""Features against pyradiomics, on the same classes and settings. Part of `benchmarks.cohort`."""

import logging
import time
from collections.abc import Callable, Mapping, Sequence

import numpy as np
import SimpleITK as sitk
from radiomics import getFeatureClasses
from radiomics.featureextractor import RadiomicsFeatureExtractor

from gliomaseg.contract import MriSequence
from gliomaseg.core.cases import Case
from gliomaseg.core.given_mask import read_mask
from gliomaseg.core.image import Image, Segmentation, bounding_box, foreground
from gliomaseg.core.image.itk import to_itk
from gliomaseg.core.intake import take_in
from gliomaseg.core.journal import Journal
from gliomaseg.core.measure.features.catalogue import BIN_COUNT, FAMILIES, TEXTURE_FAMILIES
from gliomaseg.core.measure.features.extraction import extract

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
        "gliomaseg": extract,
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
