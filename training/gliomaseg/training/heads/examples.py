"""Training examples: a subject in any pose, as another scanner and disease might show it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from nibabel.affines import from_matvec
from scipy.spatial.transform import Rotation
from torch import Tensor
from torch.nn import functional

from gliomaseg.contract import MriSequence
from gliomaseg.core.model.head_views import (
    CLASSES,
    OTHER,
    OVERVIEW,
    SECTIONS,
    View,
    normalised,
    section_channels,
)
from gliomaseg.training.heads.appearance import Painter
from gliomaseg.training.heads.subjects import Source, Subject

_SHARES = {Source.HEAD: 0.58, Source.STRIPPED: 0.3, Source.SCHEMATIC: 0.06, Source.PHANTOM: 0.06}
_NOT_A_HEAD = 0.04
_HARD_FIRST = (0.34, 0.34, 0.14, 0.18)  # by sequence: only a T1 and a T1c are hard to tell apart


class Example(NamedTuple):
    image: Tensor  # (channel, *shape)
    brain: Tensor  # (1, *shape), a probability
    place: Tensor  # (3, *shape), in standard millimetres
    kind: Tensor  # an index of `CLASSES`; true only for `SECTIONS`


class Examples:
    def __init__(self, subjects: Sequence[Subject], view: View) -> None:
        self._view = view
        self._subjects: dict[tuple[Source, MriSequence], list[Subject]] = defaultdict(list)
        for subject in subjects:
            self._subjects[subject.source, subject.sequence].append(subject)
        affine = torch.from_numpy(view.grid(np.eye(4)).affine).float()
        indices = torch.stack(torch.meshgrid(*map(torch.arange, view.shape), indexing="ij"))
        self._points = _mapped(affine, indices.float())
        self._random = np.random.default_rng(0)

    def batch(self, size: int, seed: Sequence[int]) -> Example:
        """A function of the seed alone, so that a run resumes exactly."""
        self._random = np.random.default_rng(seed)
        torch.manual_seed(self._random.integers(2**31))
        examples = [self._example() for _ in range(size)]
        return Example(*map(torch.stack, zip(*examples, strict=True)))

    def _example(self) -> Example:
        random = self._random
        is_sections = self._view is SECTIONS
        sequence = list(MriSequence)[
            random.choice(len(MriSequence), p=_HARD_FIRST if is_sections else None)
        ]
        subject = self._pick(sequence)
        paint = Painter(self._view.shape, self._view.spacing_mm[0], random)
        # A phantom is the same from front and back, so its pose cannot be learnt.
        place = self._place(paint, any_pose=subject.source is not Source.PHANTOM)
        image, brain, scanned = self._sample(subject, place)
        kind = CLASSES.index(sequence)

        has_skull = subject.source is Source.HEAD
        donors = self._subjects[Source.STRIPPED, sequence]
        if has_skull and donors and random.random() < (0.7 if sequence is MriSequence.T2 else 0.3):
            # Few heads have a T2 or a large tumour, and the stripped cases have both.
            if sequence is MriSequence.T2 and random.random() < 0.6:
                image, brain, scanned = self._sample(
                    self._pick(MriSequence.FLAIR, Source.HEAD), place
                )
            donor = donors[random.integers(len(donors))]
            other, its_brain, _ = self._sample(donor, place, whole=True)
            image, brain = paint.transplant(image, brain, other, its_brain, sequence)
        if random.random() < 0.25:
            image = paint.fluid_spaces(image, brain, place, sequence)

        draw = random.uniform(_NOT_A_HEAD * is_sections, 1)
        if draw < _NOT_A_HEAD:
            image = paint.thing(image, brain, place) * scanned
            brain = torch.zeros_like(brain)
        elif draw < 0.09:
            image, kind = paint.other_kind(image, brain) * scanned, CLASSES.index(OTHER)
        elif draw < 0.17 and not is_sections:
            image = paint.any_contrast(image)

        if has_skull and draw >= _NOT_A_HEAD and random.random() < 0.15:
            image, has_skull = image * (brain > random.uniform(0.05, 0.7)), False
        if has_skull and random.random() < 0.4:
            image = torch.where(scanned, image, paint.neck(place))
        image = paint.rescanned(image)
        if has_skull and random.random() < 0.2:
            image = paint.other_air(image, brain) * scanned
        elif not has_skull and random.random() < 0.05:  # as z-scores are stored
            image = (image - float(random.uniform(0.3, 1))) * (image != 0)
        array = normalised(image.numpy())
        channels = section_channels(array, brain.numpy() > 0.5) if is_sections else array[None]
        return Example(torch.from_numpy(channels), brain[None], place, torch.tensor(kind))

    def _pick(self, sequence: MriSequence, source: Source | None = None) -> Subject:
        """From `source` if it has that sequence, and otherwise from any by its share."""
        while not (source and (own := self._subjects[source, sequence])):
            source = list(_SHARES)[self._random.choice(len(_SHARES), p=list(_SHARES.values()))]
        return own[self._random.integers(len(own))]

    def _place(self, paint: Painter, *, any_pose: bool) -> Tensor:
        """Where in standard space each of the view's voxels lies."""
        random = self._random
        degrees, millimetres = (14, 16) if self._view is OVERVIEW else (5, 4)
        if random.random() < 0.1:
            degrees, millimetres = 2 * degrees, 2 * millimetres
        turn = Rotation.from_rotvec(random.normal(0, degrees, 3), degrees=True)
        if self._view is OVERVIEW and any_pose and random.random() < 0.7:
            turn = Rotation.random(None, random)
        zoom = np.exp(random.normal(0.02, 0.06) + random.normal(0, 0.035, 3))
        zoom[0] *= random.choice([-1, 1])
        affine = from_matvec(np.diag(zoom) @ turn.as_matrix(), random.normal(0, millimetres, 3))
        place = _mapped(torch.from_numpy(affine).float(), self._points)
        if random.random() < 0.5:
            place += float(random.uniform(0, 3)) * torch.stack([paint.field(60) for _ in range(3)])
        return place

    def _sample(
        self, subject: Subject, place: Tensor, *, whole: bool = False
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The scan with its brain's median at one, its brain, and which places it covers."""
        random = self._random
        voxels, affine = torch.from_numpy(subject.voxels), subject.to_standard.copy()
        if not whole and random.random() < 0.25:  # partial coverage
            axis = int(random.choice(3, p=(0.15, 0.25, 0.6)))
            size = voxels.shape[1 + axis]
            kept = round(size * random.uniform(0.4, 0.85))
            start = int(random.choice([0, size - kept, int(random.integers(size - kept + 1))]))
            voxels = voxels.narrow(1 + axis, start, kept)
            affine[:, 3] += start * affine[:, axis]
        spacing = np.linalg.norm(affine[:3, :3], axis=0)
        if spacing.max() < 2.5 and random.random() < 0.4:  # thick slices
            axis = int(random.choice(3, p=(0.15, 0.15, 0.7)))
            width = max(round(random.uniform(2, 7) / spacing[axis]), 1)
            parts = voxels.unfold(1 + axis, width, width).unbind(-1)
            voxels = sum(parts[1:], parts[0].short()) / width
            affine[:, 3] += affine[:, axis] * (width - 1) / 2
            affine[:, axis] *= width
        # grid_sample's coordinates run from -1 to 1, last axis first.
        sizes = np.array(voxels.shape[1:])
        to_unit = from_matvec(np.diag(2 / sizes), 1 / sizes - 1) @ np.linalg.inv(affine)
        unit = _mapped(torch.from_numpy(to_unit[[2, 1, 0, 3]]).float(), place)
        scanned = unit.abs().amax(dim=0) <= 1
        image, brain = (
            scanned
            * functional.grid_sample(
                voxels.float()[None],
                unit.movedim(0, -1)[None],
                "nearest" if self._view.nearest else "bilinear",
                "border",
                align_corners=False,
            )[0]
        )
        inside = image[::2, ::2, ::2][brain[::2, ::2, ::2] > 127]
        return image / (inside.median().clamp(min=1) if len(inside) else 100), brain / 255, scanned


def _mapped(affine: Tensor, points: Tensor) -> Tensor:
    return torch.addmm(affine[:3, 3:], affine[:3, :3], points.flatten(1)).view(points.shape)
