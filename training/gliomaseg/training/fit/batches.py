"""Each step's batch, as a function of the seed and the step alone, so that runs resume exactly."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from gliomaseg.contract import MriSequence, Region, assessable_regions
from gliomaseg.training.augment import CHANNEL, CutPatch, Patch, augmentations, to_device
from gliomaseg.training.config import Config
from gliomaseg.training.data import CachedCases, PreparedCase

_STEPS_PER_NEW_CASE = 4
_SMALL_MM3 = 2000
_TRIES_FOR_A_DONOR = 8
_MOST_TUMOUR_FREE_DONORS = 32


class Batch(NamedTuple):
    channels: Tensor  # (batch, MriSequence, n, n, n)
    regions: Tensor  # bool (batch, Region, n, n, n)
    known: Tensor  # like `regions`: the label says, and the sequences can show it


class Batches:
    """Draws from a window of cases held on the device, which slides over a larger data set."""

    def __init__(self, cases: CachedCases, config: Config, device: torch.device, rank: int) -> None:
        self._cases, self._config, self._device, self._rank = cases, config, device, rank
        self._order = np.random.default_rng([config.seed, rank]).permutation(len(cases))
        self._window = min(config.cases_in_memory, len(cases))
        tumour_free = [index for index in self._order if not cases.labellings[index].has_tumour]
        self._tumour_free = tumour_free[:_MOST_TUMOUR_FREE_DONORS]
        self._load = lru_cache(self._window + len(self._tumour_free))(self._load_case)
        self._cut = CutPatch(config.patch_size, config.augmentation)
        self._augment = augmentations(config.augmentation, self, scouts=config.network.scouts)
        self._random = self._cut.R
        self._window_start = 0

    def __getitem__(self, step: int) -> Batch:
        seeds = np.random.SeedSequence([self._config.seed, self._rank, step]).generate_state(2)
        torch.manual_seed(int(seeds[0]))
        self._random = np.random.RandomState(seeds[1])
        for transform in (self._cut, *self._augment.transforms):
            transform.R = self._random
        self._window_start = step // _STEPS_PER_NEW_CASE
        patches = [self._augment(self._cut(self._draw())) for _ in range(self._config.batch_size)]
        channels = torch.stack([patch.channels for patch in patches])
        assessable = to_device([_assessable(patch) for patch in patches], channels).bool()
        return Batch(
            channels.contiguous(memory_format=torch.channels_last_3d),
            torch.stack([patch.regions for patch in patches]),
            assessable[..., None, None, None] & ~torch.stack([patch.unknown for patch in patches]),
        )

    def with_tumour(self, host: Patch, zoom: float) -> Patch | None:
        for _ in range(_TRIES_FOR_A_DONOR):
            case = self._draw()
            if len(case["centres"]) and case["present"][host.present].all():
                return self._cut(case, zoom=zoom)
        return None

    def tumour_free(self, host: Patch) -> Patch | None:
        if not self._tumour_free:
            return None
        case, _ = self._load(int(self._random.choice(self._tumour_free)))
        has_flair = case["present"][CHANNEL[MriSequence.FLAIR]]
        return self._cut(case, host.placement) if has_flair else None

    def _draw(self) -> PreparedCase:
        while True:
            place = (self._window_start + self._random.randint(self._window)) % len(self._order)
            case, chance = self._load(int(self._order[place]))
            if self._random.rand() < chance:
                return case

    def _load_case(self, index: int) -> tuple[PreparedCase, float]:
        """Also the chance to keep the case when it is drawn."""
        case = self._cases[index]
        enhancing = max(int((case["depth"] == len(Region)).sum()), _SMALL_MM3)
        chance = (_SMALL_MM3 / enhancing) ** self._config.augmentation.favour_small
        case["channels"] = case["channels"].to(self._device)
        case["depth"] = case["depth"].to(self._device)
        if "most_depth" in case:
            case["most_depth"] = case["most_depth"].to(self._device)
        return case, chance * self._cases.labellings[index].weight


def _assessable(patch: Patch) -> list[bool]:
    present = [name for name, there in zip(MriSequence, patch.present, strict=True) if there]
    return [region in assessable_regions(present) for region in Region]
