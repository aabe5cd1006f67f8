"""Mean Dice on `val`: for each runtime, each subset of sequences, and degraded images."""

import tempfile
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np
from scipy import ndimage
from scipy.spatial.transform import Rotation

from benchmarks.harness import data_parser, print_table
from gliomaseg.contract import Job, MriSequence, Region, SourceFile
from gliomaseg.core.cases import find_cases
from gliomaseg.core.image import RAS, Grid, Image, Segmentation, resample
from gliomaseg.core.journal import Journal
from gliomaseg.core.model import Predictor
from gliomaseg.core.model.runtimes import TorchRuntime
from gliomaseg.core.pipeline import Pipeline
from gliomaseg.core.write import Findings, encode_nifti, encode_segmentation

Images = dict[str, Image]  # the sequences and "reference", all in RAS order
Random = np.random.Generator
REFERENCE = "reference"


def thick_slices(images: Images, random: Random) -> Images:
    """As BraTS-style data has them: averaged over 5 mm, then interpolated back to 1 mm."""
    for name in (MriSequence.T2, MriSequence.FLAIR):
        array, grid = images[name].array, images[name].grid
        slabs = ndimage.uniform_filter1d(array.astype(np.float32), 5, axis=2)[..., 2::5]
        placing = np.diag([1.0, 1, 5, 1])
        placing[2, 3] = 2
        blurred = resample(Image.from_affine(slabs, grid.affine @ placing), grid).array
        images[name] = Image(blurred * (array != 0), grid)
    return images


def moved(image: Image, degrees: np.ndarray, shift: np.ndarray, nearest: bool = False) -> Image:
    """The head moves and the grid stays, so the header gives no hint."""
    centre, motion = image.grid.corners().mean(axis=0), np.eye(4)
    motion[:3, :3] = Rotation.from_rotvec(degrees, degrees=True).as_matrix()
    motion[:3, 3] = centre - motion[:3, :3] @ centre + shift
    source = Grid(image.grid.shape, motion @ image.grid.affine)
    array = resample(image, source, nearest=True).array
    if not nearest:
        array = resample(image, source).array * (array != 0)
    return Image(array, image.grid)


def direction(random: Random) -> np.ndarray:
    vector = random.normal(size=3)
    return vector / np.linalg.norm(vector)


def tilted(images: Images, random: Random) -> Images:
    turn = 20 * direction(random)
    return {n: moved(image, turn, np.zeros(3), n == REFERENCE) for n, image in images.items()}


def misaligned(images: Images, random: Random) -> Images:
    others = (MriSequence.T1, MriSequence.T2, MriSequence.FLAIR)
    return images | {name: moved(images[name], np.zeros(3), direction(random)) for name in others}


def biased(images: Images, random: Random) -> Images:
    """Each sequence's brightness doubles over 150 mm, in a direction of its own."""
    for name in MriSequence:
        image = images[name]
        axes = np.ix_(*(np.arange(side) - side / 2 for side in image.grid.shape))
        along = sum(axis * part for axis, part in zip(axes, direction(random), strict=True))
        images[name] = Image((image.array * 2 ** (along / 150)).astype(np.float32), image.grid)
    return images


def mirrored(images: Images) -> Images | None:
    """The healthy side twice, cut 3 mm from the tumour, if that is within 15 mm of the middle."""
    middle = ndimage.center_of_mass(images[MriSequence.T1C].array != 0)[0]
    tumour = np.flatnonzero(images[REFERENCE].array.any(axis=(1, 2)))
    if tumour.mean() > middle:
        cut = min(round(middle), tumour[0] - 3)
        half = slice(cut, None, -1)
    else:
        cut = max(round(middle), tumour[-1] + 3)
        half = slice(cut, None)
    if abs(cut - middle) > 15:
        return None
    return {
        name: Image.from_affine(np.concatenate([image.array[half][::-1], image.array[half]]), RAS)
        for name, image in images.items()
    }


DEGRADATIONS: dict[str, Callable[[Images, Random], Images]] = {
    "5 mm slices in T2 and FLAIR": thick_slices,
    "20° of head tilt": tilted,
    "Bias field, doubling over 150 mm": biased,
    "1 mm of misalignment": misaligned,
}


def examine(pipeline: Pipeline, images: Images) -> Findings:
    """Through files, so that the pipeline's checks see the images too."""
    with tempfile.TemporaryDirectory() as folder:
        files = {name: SourceFile.at(Path(folder, f"{name}.nii.gz")) for name in images}
        for name, image in images.items():
            content = (
                encode_segmentation(Segmentation(image))
                if name == REFERENCE
                else encode_nifti(image)
            )
            files[name].path.write_bytes(content)
        reference = files.pop(REFERENCE)
        return pipeline.examine(Job(tuple(files.values()), reference=reference), Journal())


def subsets() -> Iterable[tuple[MriSequence, ...]]:
    for size in (3, 2, 1):
        for kept in combinations(MriSequence, size):
            if MriSequence.T2 in kept or MriSequence.FLAIR in kept:
                yield kept


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--model", type=Path)
    parser.add_argument("--runtimes-only", action="store_true")
    arguments = parser.parse_args()
    pipeline, exact = Pipeline(arguments.model), Pipeline(arguments.model)
    exact.predictor = Predictor(exact.model, TorchRuntime(exact.model))
    random = np.random.default_rng(0)
    dice: dict[str, list[list[float]]] = {}
    healthy = []

    def record(row: str, findings: Findings) -> None:
        scores = findings.report["scores"]
        dice.setdefault(row, []).append(
            [scores[r]["dice"] if r in scores else np.nan for r in Region]
        )

    for case in find_cases(arguments.data / "val"):
        job = case.labelled_job()
        clean = pipeline.examine(job, Journal())
        record(f"All four, {pipeline.predictor.runtime.name}", clean)
        record("All four, fp32 torch", exact.examine(job, Journal()))
        if arguments.runtimes_only:
            continue
        for kept in subsets():
            fewer = replace(job, without=frozenset(MriSequence) - set(kept))
            record(", ".join(s.display_name for s in kept), pipeline.examine(fewer, Journal()))
        # As stored: a tilted head's `brains` lie on another grid than its reference.
        scans = {name: scan.image for name, scan in clean.study.scans.items()}
        images = {**scans, REFERENCE: clean.reference.labels}
        images = {name: image.oriented_like(RAS) for name, image in images.items()}
        for name, degrade in DEGRADATIONS.items():
            record(name, examine(pipeline, degrade(dict(images), random)))
        if tumour_free := mirrored(images):
            healthy.append(examine(pipeline, tumour_free).report)

    means = {row: np.mean(values, axis=0) for row, values in dice.items()}
    best = next(iter(means.values()))
    rows = [
        [
            row,
            *(
                "not assessed" if np.isnan(m) else f"{m:.3f} ({m - b:+.3f})"
                for m, b in zip(mean, best, strict=True)
            ),
        ]
        for row, mean in means.items()
    ]
    print_table(["Input", *(region.display_name for region in Region)], rows)
    found = [
        (r["volumes_ml"][Region.WHOLE_TUMOUR], r["needs_review"])
        for r in healthy
        if r["tumour_found"]
    ]
    print(f"Mirrored healthy hemispheres: {len(healthy) - len(found)} of {len(healthy)} are empty.")
    print(f"The others, as (ml, flagged for review): {found}")


if __name__ == "__main__":
    main()
