"""Labelled cases, prepared once by the serving pipeline's own code and cached on disk."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import NotRequired, TypedDict

import numpy as np
import torch
from monai.data import PersistentDataset
from monai.transforms import Transform
from torch import Tensor

from gliomaseg.contract import FlagCode, InvalidInput, MriSequence, Region
from gliomaseg.core.cases import Case
from gliomaseg.core.intake import take_in
from gliomaseg.core.journal import Journal
from gliomaseg.core.model import prepare
from gliomaseg.training.labelling import Labelling

_CACHE_VERSION = 2  # raise when `prepare` changes what it gives
_CENTRES_PER_REGION = 100


class PreparedCase(TypedDict):
    channels: Tensor  # float16 (MriSequence, d, h, w)
    depth: Tensor  # uint8 (d, h, w): in how many of the nested regions a voxel surely lies
    most_depth: NotRequired[Tensor]  # in how many it may lie, if the label leaves that open
    centres: Tensor  # (n, 3) tumour voxels, as many from each region that is there
    present: Tensor  # bool (MriSequence,)


class _PrepareCase(Transform):
    def __init__(self, labels: str | None) -> None:
        self.labels = labels

    def __call__(self, case: Case) -> PreparedCase:
        labelling = Labelling.of(case)
        try:
            with case.unzipped() as files:
                job = labelling.job(files, self.labels)
                study = take_in(job, journal := Journal())
                reference = labelling.reference(job, study)
            for flag in journal.flags:
                if flag["code"] == FlagCode.SEQUENCE_LEFT_OUT:  # nobody would see the flag here
                    raise InvalidInput(flag["message"])
            prepared = prepare(study.brains, tuple(MriSequence), pose=study.pose)
        except InvalidInput as error:
            raise InvalidInput(f"{case.name}: {error}") from None
        least, most = labelling.depth_bounds(reference, prepared.grid)
        masks = [least > outer for outer in range(len(Region))]
        random = np.random.default_rng(0)
        centres = [random.choice(np.argwhere(m), _CENTRES_PER_REGION) for m in masks if m.any()]
        ready = PreparedCase(
            channels=torch.from_numpy(prepared.channels).half(),
            depth=torch.from_numpy(least),
            centres=torch.from_numpy(np.reshape(centres, (-1, 3))),
            present=torch.tensor([sequence in study.scans for sequence in MriSequence]),
        )
        if (most != least).any():
            ready["most_depth"] = torch.from_numpy(most)
        return ready


class CachedCases(PersistentDataset):
    def __init__(self, cases: Sequence[Case], labels: str | None, cache: Path) -> None:
        cache.mkdir(parents=True, exist_ok=True, mode=0o700)
        self.labels = labels
        self.labellings = [Labelling.of(case) for case in cases]
        super().__init__(cases, _PrepareCase(labels), cache, hash_func=self._fingerprint)

    def _fingerprint(self, case: Case) -> bytes:
        """Changes when a file does, so that a corrected mask is never served from the cache."""
        paths = [file.path.resolve() for file in (*case.files, *case.references)]
        stamps = [(str(p), p.stat().st_size, p.stat().st_mtime_ns) for p in paths if p.exists()]
        key = repr((_CACHE_VERSION, self.labels, Labelling.of(case), stamps))
        return hashlib.sha256(key.encode()).hexdigest().encode()

    def __getitem__(self, index: int) -> PreparedCase:  # type: ignore[override]
        try:
            return super().__getitem__(index)  # type: ignore[no-any-return]
        except RuntimeError as error:
            if isinstance(error.__cause__, InvalidInput):  # MONAI wraps what a transform raises
                raise error.__cause__ from None
            raise
