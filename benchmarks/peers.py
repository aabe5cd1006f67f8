"""The peers, built from MONAI's classes with random weights, which do not change the time.

`python -m benchmarks.peers PEER STUDY...` prints the seconds that each study took, as JSON.
"""

import json
import sys
import tempfile
import time
from pathlib import Path

import torch
from monai import transforms
from monai.inferers import SlidingWindowInferer
from monai.networks.nets import DynUNet, SegResNet


def bundle() -> tuple[torch.nn.Module, SlidingWindowInferer]:
    """`brats_mri_segmentation`."""
    network = SegResNet(
        init_filters=16,
        in_channels=4,
        out_channels=3,
        dropout_prob=0.2,
        blocks_down=(1, 2, 2, 4),
        blocks_up=(1, 1, 1),
    )
    return network, SlidingWindowInferer((240, 240, 160), overlap=0.5)


def nnunet() -> tuple[torch.nn.Module, SlidingWindowInferer]:
    """3d_fullres at its cheapest: one fold and no mirroring."""
    filters = (32, 64, 128, 256, 320, 320)
    network = DynUNet(3, 4, 3, [3] * 6, [1] + [2] * 5, [2] * 5, filters)
    return network, SlidingWindowInferer((128,) * 3, overlap=0.5, mode="gaussian")


def main(peer: str, *studies: str) -> None:
    network, inferer = nnunet() if peer == "nnunet" else bundle()
    network.eval()
    # Random outputs would make a noisy mask, which is unfairly slow to compress.
    torch.nn.init.constant_(list(network.parameters())[-1], -1e4)
    load = transforms.Compose(
        [
            transforms.LoadImage(ensure_channel_first=True),
            *([transforms.CropForeground()] if peer == "nnunet" else []),
            transforms.NormalizeIntensity(nonzero=True, channel_wise=True),
        ],
        map_items=False,
    )
    seconds = []
    with tempfile.TemporaryDirectory() as out:
        save = transforms.SaveImage(out, output_dtype="uint8", print_log=False)
        for study in studies:
            start = time.perf_counter()
            image = load([f for f in sorted(Path(study).glob("*.nii.gz")) if "seg" not in f.name])
            with torch.no_grad(), torch.autocast("cpu", enabled=peer == "bundle-bf16"):
                core, whole, enhancing = inferer(image[None], network)[0].sigmoid() > 0.5
            save(torch.where(enhancing, 4, torch.where(core, 1, torch.where(whole, 2, 0)))[None])
            seconds.append(time.perf_counter() - start)
    print(json.dumps(seconds))


if __name__ == "__main__":
    main(*sys.argv[1:])
