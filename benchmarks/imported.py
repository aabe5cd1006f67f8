"""Imported models against their own code: the masks' agreement, then time and memory.

    python -m benchmarks.imported DATA PEERS

PEERS is what `benchmarks.peer_models` wrote.
"""

import json
import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import nibabel as nib
import numpy as np
from nibabel.orientations import axcodes2ornt, ornt_transform

from benchmarks.harness import data_parser, machine, print_table, run_process
from gliomaseg.client import Client
from gliomaseg.contract import MriSequence
from tests.images import dice

BIN = Path(sys.executable).parent
RESULTS = "results/Dataset001_Glioma/nnUNetTrainer__nnUNetPlans__"
REGIONS = ((1, 2, 3), (1, 3), (3,))


def files_of(images: Path, case: str) -> dict[str, Path]:
    return {name: images / f"{case}_{n:04}.nii.gz" for n, name in enumerate(MriSequence)}


def cases_in(images: Path) -> list[str]:
    return sorted(file.name.removesuffix("_0000.nii.gz") for file in images.glob("*_0000.nii.gz"))


def their_command(source: Path, images: Path, out: Path) -> list[object]:
    if source.name == "bundle":
        return [sys.executable, "-m", "benchmarks.imported", "--run", "bundle", source, images, out]
    folds = [fold.name[5:] for fold in source.glob("fold_*")]
    options = ["-f", *folds, "-device", "cpu", "--disable_tta", "-npp", 1, "-nps", 1]
    configuration = source.name.rpartition("__")[2]
    return [
        BIN / "nnUNetv2_predict",
        "-i",
        images,
        "-o",
        out,
        "-d",
        1,
        "-c",
        configuration,
        *options,
    ]


def run(kind: str, model: Path, images: Path, out: Path) -> None:
    """In a process of its own, to be timed."""
    studies = {case: files_of(images, case) for case in cases_in(images)}
    if kind == "bundle":
        from tests import bundles

        ordered = [[files[name] for name in bundles.SEQUENCES] for files in studies.values()]
        bundles.run_bundle(model, ordered, out)
        return
    with Client.local(model) as client:
        for case, files in studies.items():
            client.segment(**files).save(out / case)


def our_command(model: Path, images: Path, out: Path) -> list[object]:
    return [sys.executable, "-m", "benchmarks.imported", "--run", "ours", model, images, out]


def in_order(file: Path, axes: str) -> nib.Nifti1Image:
    image = nib.load(file)
    return image.as_reoriented(ornt_transform(nib.io_orientation(image.affine), axcodes2ornt(axes)))


def agreement(theirs: Path, ours: Path) -> dict[str, list[str]]:
    """Mean and least Dice for each region. Studies that our intake realigns are given apart."""
    rows: dict[bool, list[list[float]]] = {}
    for result in sorted(ours.iterdir()):
        own = np.asarray(in_order(result / "segmentation.nii.gz", "LPS").dataobj)
        other = np.minimum(nib.load(next(theirs.rglob(f"{result.name}*.nii.gz"))).dataobj, 3)
        pairs = [(np.isin(own, labels), np.isin(other, labels)) for labels in REGIONS]
        realigned = "aligning" in json.loads((result / "report.json").read_bytes())["timings"]
        rows.setdefault(realigned, []).append([dice(*p) if np.any(p) else 1 for p in pairs])
    return {
        f"{len(group)} {'realigned' if realigned else 'as given'}": [
            f"{column.mean():.4f} ({column.min():.3f})" for column in np.transpose(group)
        ]
        for realigned, group in rows.items()
    }


def imported(source: Path, model: Path, *options: object) -> Path:
    output = run_process(BIN / "gliomaseg", "import-model", source, "-o", model, *options).output
    print(*(line for line in output.splitlines() if "int8" in line), sep="\n", file=sys.stderr)
    return model


def compare_masks(peers: Path, scratch: Path) -> None:
    (turned := scratch / "turned").mkdir()
    for file in (peers / "val").glob(f"{cases_in(peers / 'val')[-1]}_*"):
        in_order(file, "ASL").to_filename(turned / file.name)
    rows = []
    for source in (peers / f"{RESULTS}3d_small", peers / "bundle"):
        here = scratch / source.name
        run_process(*their_command(source, peers / "val", here / "theirs"))
        model = imported(source, here / "model")
        for images in (peers / "val", turned):
            run("ours", model, images, here / images.name)
            for group, cells in agreement(here / "theirs", here / images.name).items():
                rows.append([source.name, f"{images.name}, {group}", *cells])
    print_table(["Model", "Studies", "WT: mean (least)", "TC", "ET"], rows)


def compare_times(data: Path, peers: Path, scratch: Path) -> None:
    """A process for one study and one for three give the time of each further study."""
    folders = {count: scratch / f"first-{count}" for count in (1, 3)}
    for count, folder in folders.items():
        folder.mkdir()
        for case in cases_in(peers / "val")[:count]:
            for file in files_of(peers / "val", case).values():
                shutil.copy(file, folder)

    def timed(command: Callable[..., list[object]], model: Path) -> tuple[float, float, float]:
        one, three = (
            run_process(*command(model, folder, tempfile.mkdtemp(dir=scratch)))
            for folder in folders.values()
        )
        return one.seconds, (three.seconds - one.seconds) / 2, three.peak_gb

    (few := scratch / "few").mkdir()
    for case in sorted((data / "train").iterdir())[:5]:
        (few / case.name).symlink_to(case.resolve())
    rows = []
    for source in (peers / f"{RESULTS}3d_fullres", peers / "bundle"):
        cold, warm, memory = timed(their_command, source)
        rows.append([source.name, "its own code", f"{cold:.1f}", f"{warm:.1f}", f"{memory:.1f}"])
        for name, options in (("imported", ()), ("with --int8", ("--int8", few))):
            model = imported(source, scratch / f"{source.name} {name}", *options)
            first, further, memory = timed(our_command, model)
            ratios = (
                f"{first:.1f} ({cold / first:.1f}×)",
                f"{further:.1f} ({warm / further:.1f}×)",
            )
            rows.append([source.name, name, *ratios, f"{memory:.1f}"])
    print(machine())
    print_table(["Model", "Run by", "First study, s", "Each further one, s", "Peak GB"], rows)


def main() -> None:
    if sys.argv[1:2] == ["--run"]:
        run(sys.argv[2], *map(Path, sys.argv[3:]))
        return
    parser = data_parser(__doc__)
    parser.add_argument("peers", type=Path)
    parser.add_argument("--only", choices=["masks", "times"])
    arguments = parser.parse_args()
    os.environ |= {"nnUNet_results": str(arguments.peers / "results")}
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.only != "times":
            compare_masks(arguments.peers, Path(scratch))
        if arguments.only != "masks":
            compare_times(arguments.data, arguments.peers, Path(scratch))


if __name__ == "__main__":
    main()
