"""Each command and RPC on one case at an eighth, one and ten times the usual voxels."""

import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.harness import data_parser, print_table, run_process, seconds_of
from gliomaseg.client import Client
from tests.service import GLIOMASEG, running_service

SPACINGS_MM = {"An eighth": 2.0, "Usual": 1.0, "Ten times": 0.464}


def write_at_spacing(source: Path, spacing: float, folder: Path) -> None:
    import numpy as np

    from gliomaseg.contract import SourceFile
    from gliomaseg.core.image import Grid, Image, resample
    from gliomaseg.core.read import read_image
    from gliomaseg.core.write import encode_nifti

    folder.mkdir(parents=True)
    for path in source.glob("*.nii.gz"):
        image = read_image(SourceFile.at(path))
        shape = tuple(round(side / spacing) for side in image.grid.shape)
        grid = Grid(shape, image.grid.affine @ np.diag([spacing] * 3 + [1]))
        array = resample(image, grid, nearest="seg" in path.name).array
        (folder / path.name).write_bytes(encode_nifti(Image(array.astype(image.array.dtype), grid)))


def measure(client: Client, study: Path, out: Path) -> dict[str, str]:
    (reference,) = study.glob("*seg.nii.gz")
    mask = out / "segmentation.nii.gz"
    calls: dict[str, Callable[[], object]] = {
        "Segment": lambda: client.segment(study).save(out),
        "Segment with a reference": lambda: client.segment(study, reference=reference),
        "Segment with HTML and maps": lambda: client.segment(
            study, outputs=("html", "probabilities", "uncertainty")
        ),
        "Segment with PDF and MNI": lambda: client.segment(study, outputs=("pdf", "mni")),
        "Segment with features": lambda: client.segment(study, outputs=("features",)),
        "Score": lambda: client.score(mask, reference),
        "Measure": lambda: client.measure(mask),
        "GetModel": client.model,
    }
    commands = {
        "segment": [study, "-o", out],
        "score": [mask, reference],
        "compare": [out, out],
        "evaluate": [study],
    }
    cells = {name: f"{min(seconds_of(c), seconds_of(c)):.2f} s" for name, c in calls.items()}
    for name, arguments in commands.items():
        run = run_process(*GLIOMASEG, name, *arguments)
        cells[f"`gliomaseg {name}`, cold"] = f"{run.seconds:.2f} s, {run.peak_gb:.2f} GB"
    return cells


def main() -> None:
    source = max((data_parser(__doc__).parse_args().data / "val").glob("*/"))
    with tempfile.TemporaryDirectory() as scratch:
        studies = [Path(scratch, str(spacing), source.name) for spacing in SPACINGS_MM.values()]
        with ProcessPoolExecutor(1) as apart:  # so that this process stays small
            list(apart.map(write_at_spacing, [source] * 3, SPACINGS_MM.values(), studies))
        with running_service() as service, Client(service.address) as client:
            columns = [measure(client, study, Path(scratch, "out")) for study in studies]
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    print_table(["Voxels", *SPACINGS_MM], rows)


if __name__ == "__main__":
    main()
