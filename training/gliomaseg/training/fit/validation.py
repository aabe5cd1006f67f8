"""A quick Dice for the network in training, on prepared cases and without post-processing."""

from copy import deepcopy

import numpy as np
import torch
from monai.metrics import compute_dice
from monai.transforms import DivisiblePad

from gliomaseg.contract import MriSequence, Region
from gliomaseg.core.model.logits import unfold_subvoxels
from gliomaseg.training.data import CachedCases
from gliomaseg.training.fit.trainer import Trainer


def quick_dice(trainer: Trainer, cases: CachedCases, most: int) -> dict[str, float]:
    """Mean Dice for each region, on at most `most` of the fully labelled cases with a T1c."""
    network, device = deepcopy(trainer.network).eval(), trainer.processes.device
    pad = DivisiblePad(trainer.config.network.size_multiple)
    rows: list[list[float]] = []
    for index in range(len(cases)):
        if len(rows) == most:
            break
        case = cases[index]
        has_t1c = case["present"][list(MriSequence).index(MriSequence.T1C)]
        if not (has_t1c and len(case["centres"])) or "most_depth" in case:
            continue
        channels = torch.as_tensor(pad(case["channels"].float()))[None].to(device)
        depth = pad(case["depth"][None]).to(device)
        with torch.no_grad(), trainer.autocast(), torch.backends.cudnn.flags(enabled=True):
            found = unfold_subvoxels(network(channels)) > 0
        expected = torch.cat([depth > outer for outer in range(len(Region))])[None]
        rows.append(compute_dice(found, expected, ignore_empty=False)[0].tolist())
    return dict(zip(map(str, Region), np.mean(rows, axis=0).tolist(), strict=True)) if rows else {}
