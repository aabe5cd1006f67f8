"""Train other people's kinds of model for a few minutes, for `benchmarks.imported` to import.

    python -m benchmarks.peer_models DATA OUT

The small ones learn enough for their masks to mean something. The full-size nnU-Net gets a single
step and marks nothing, which does not change its network's speed.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import nibabel as nib
import numpy as np
import torch
from monai import transforms
from monai.data import CacheDataset, DataLoader

from benchmarks.harness import data_parser
from gliomaseg.contract import Job, MriSequence, SourceFile
from gliomaseg.core.image import RAS
from gliomaseg.core.intake import take_in
from gliomaseg.core.journal import Journal
from gliomaseg.core.read import read_label_map
from tests import bundles

LPS = np.diag([-1.0, -1.0, 1.0, 1.0]) @ RAS
DATASET = "Dataset001_Glioma"
CASES = 30
SMALL = {"patch_size": [64, 64, 64], "stages": 4, "steps": 400}


def write_case(folder: Path, images: Path, labels: Path | None = None) -> bool:
    """As nnU-Net names them, stored LPS like BraTS. False if the case lacks a sequence."""
    files = [SourceFile.at(path) for path in folder.iterdir()]
    study = take_in(Job(tuple(file for file in files if "seg" not in file.name)), Journal())
    if len(study.scans) < len(MriSequence):
        return False
    images.mkdir(parents=True, exist_ok=True)
    for number, sequence in enumerate(MriSequence):
        image = study.scans[sequence].image.oriented_like(LPS)
        nib.Nifti1Image(image.array, image.grid.affine).to_filename(
            images / f"{folder.name}_{number:04}.nii.gz"
        )
    if labels:
        labels.mkdir(parents=True, exist_ok=True)
        truth = read_label_map(next(file for file in files if "seg" in file.name), None)
        image = truth.segmentation().labels.oriented_like(LPS)
        nib.Nifti1Image(image.array, image.grid.affine).to_filename(
            labels / f"{folder.name}.nii.gz"
        )
    return True


def plan_nnunet(out: Path) -> None:
    description = {
        "channel_names": dict(enumerate(("T1", "T1ce", "T2", "Flair"))),
        "labels": {
            "background": 0,
            "whole tumor": [1, 2, 3],
            "tumor core": [1, 3],
            "enhancing tumor": [3],
        },
        "regions_class_order": [2, 1, 3],
        "numTraining": len(list((out / "raw" / DATASET / "labelsTr").iterdir())),
        "file_ending": ".nii.gz",
        "licence": "for research only",
    }
    (out / "raw" / DATASET / "dataset.json").write_text(json.dumps(description))
    command = Path(sys.executable).with_name("nnUNetv2_plan_and_preprocess")
    subprocess.run([command, "-d", "1", "-c", "3d_fullres", "-np", "1", "-npfp", "1"], check=True)


def train_nnunet(out: Path, configuration: str, fold: int) -> None:
    from nnunetv2.training.nnUNetTrainer.nnUNetTrainer import nnUNetTrainer

    plans, description = (
        json.loads((out / "preprocessed" / DATASET / f"{name}.json").read_text())
        for name in ("nnUNetPlans", "dataset")
    )
    full, stages = plans["configurations"]["3d_fullres"]["architecture"], SMALL["stages"]
    settings = {
        name: value[: stages - name.endswith("decoder")] if isinstance(value, list) else value
        for name, value in full["arch_kwargs"].items()
    } | {"n_stages": stages, "features_per_stage": [8 * 2**n for n in range(stages)]}
    plans["configurations"]["3d_small"] = {
        "inherits_from": "3d_fullres",
        "patch_size": SMALL["patch_size"],
        "architecture": full | {"arch_kwargs": settings},
    }
    trainer = nnUNetTrainer(
        plans | {"continue_training": False}, configuration, fold, description, torch.device("cpu")
    )
    small = configuration == "3d_small"
    trainer.num_epochs, trainer.num_val_iterations_per_epoch = (
        (SMALL["steps"] // 50 if small else 1),
        1,
    )
    trainer.num_iterations_per_epoch, trainer.oversample_foreground_percent = (
        (50 if small else 1),
        0.5,
    )
    trainer.run_training()
    if not small:  # or it would mark noise everywhere, which is unfairly slow to write and measure
        torch.nn.init.constant_(trainer.network.decoder.seg_layers[-1].bias, -100)
        trainer.save_checkpoint(f"{trainer.output_folder}/checkpoint_final.pth")


def train_bundle(out: Path, steps: int = 400) -> None:
    raw = out / "raw" / DATASET
    cases = [
        {
            "image": [raw / "imagesTr" / f"{label.name[:-7]}_{n:04}.nii.gz" for n in (1, 0, 2, 3)],
            "label": label,
        }
        for label in sorted((raw / "labelsTr").iterdir())
    ]
    keys = ("image", "label")
    patches = CacheDataset(
        cases,
        transforms.Compose(
            [
                transforms.LoadImaged(keys, ensure_channel_first=True),
                transforms.NormalizeIntensityd("image", nonzero=True, channel_wise=True),
                # Group normalisation must learn from windows that are mostly empty, as the
                # bundle's is; so a batch is one whole image, with every third voxel.
                transforms.Lambdad(keys, lambda x: x[:, :216:3, 24::3, 6:150:3].contiguous()),
                transforms.RandFlipd(keys, 0.5, spatial_axis=0),
            ]
        ),
    )
    sampler = torch.utils.data.RandomSampler(patches, num_samples=steps)
    batches = DataLoader(
        patches,
        sampler=sampler,
        collate_fn=lambda one: [one[0][key][None].as_tensor() for key in keys],
    )
    weights = bundles.trained_segresnet(bundles.FULL_SIZE, batches, 3e-3)
    config = bundles.inference_config(bundles.FULL_SIZE, [240, 240, 160])
    bundles.write_bundle(out / "bundle", weights, config)


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("out", type=Path)
    arguments = parser.parse_args()
    out, raw = arguments.out.resolve(), arguments.out / "raw" / DATASET
    os.environ |= {f"nnUNet_{name}": str(out / name) for name in ("raw", "preprocessed", "results")}
    for case in sorted((arguments.data / "train").iterdir())[:: 109 // CASES]:
        write_case(case, raw / "imagesTr", raw / "labelsTr")
    for case in sorted((arguments.data / "val").iterdir()):
        write_case(case, out / "val")
    plan_nnunet(out)
    os.environ |= {"nnUNet_n_proc_DA": "0"}
    for configuration, fold in (("3d_small", 0), ("3d_small", 1), ("3d_fullres", 0)):
        train_nnunet(out, configuration, fold)
    train_bundle(out)


if __name__ == "__main__":
    main()
