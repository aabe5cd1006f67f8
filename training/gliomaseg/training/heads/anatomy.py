"""Teaching the anatomy network the SRI24 atlas's labels."""

from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from nibabel.affines import apply_affine
from scipy import ndimage
from torch import nn
from torch.nn import functional

from gliomaseg.contract import SourceFile
from gliomaseg.contract.anatomy import Lobe, Structure
from gliomaseg.core.image import Affine, Image, Mask
from gliomaseg.core.model.anatomy import LAYERS, Zone, waves
from gliomaseg.core.read import read_image
from gliomaseg.training.terminal import with_progress

# Values in lpba40. The cingulate gyrus goes to the nearest lobe, as white matter does.
_GYRI = {
    Structure.FRONTAL: range(21, 35),
    Structure.PARIETAL: range(41, 51),
    Structure.OCCIPITAL: (*range(61, 69), 89, 90),
    Structure.TEMPORAL: (*range(81, 89), 91, 92, 165, 166),
    Structure.INSULA: (101, 102),
    Structure.CEREBELLUM: (181,),
    Structure.BRAINSTEM: (182,),
}
_CINGULATE = (121, 122)
# Values in tzo116plus.
_BASAL_GANGLIA, _THALAMUS = range(71, 77), (77, 78)
_LATERAL_VENTRICLES, _THIRD_VENTRICLE = range(201, 415), range(491, 557)
_MIDDLE_OF_CALLOSUM = range(581, 590)
_GREY, _WHITE = 2, 3  # in tissues

_CALLOSUM_REACH_MM = 12
_CAPSULE_HALF_WIDTH_MM = 7
_BEYOND_BRAIN_MM = 25
_WAVES, _WIDTH = 32, 64
_RADIANS_PER_MM = (0.01, 0.25)
_STEPS, _BATCH = 12_000, 4096


def atlas_labels(folder: Path) -> tuple[Image, dict[Zone, Mask]]:
    """Each voxel's place in `Structure`, and the zones on the same grid of 1 mm."""
    images = [
        read_image(SourceFile.at(folder / f"{name}.nii.gz"))
        for name in ("lpba40", "tzo116plus", "tissues")
    ]
    gyri, nuclei, tissues = (image.array for image in images)
    ganglia, thalamus = np.isin(nuclei, _BASAL_GANGLIA), np.isin(nuclei, _THALAMUS)
    ventricles = np.isin(nuclei, [*_LATERAL_VENTRICLES, *_THIRD_VENTRICLE])
    grown = _distance(ganglia | thalamus) <= _CAPSULE_HALF_WIDTH_MM
    between_nuclei = _distance(~grown) > _CAPSULE_HALF_WIDTH_MM - 1
    unnamed_white = (tissues == _WHITE) & (gyri == 0)
    callosum = _distance(np.isin(nuclei, _MIDDLE_OF_CALLOSUM)) <= _CALLOSUM_REACH_MM
    parts = {structure: np.isin(gyri, values) for structure, values in _GYRI.items()}
    lobes = _nearest(parts.items())
    central = {
        Structure.CORPUS_CALLOSUM: callosum & unnamed_white,
        Structure.INTERNAL_CAPSULE: between_nuclei & unnamed_white,
        Structure.BASAL_GANGLIA: ganglia,
        Structure.THALAMUS: thalamus,
    }
    is_central = np.any([*central.values(), between_nuclei & (gyri == 0)], axis=0)
    is_central |= (ventricles & callosum) | np.isin(nuclei, _THIRD_VENTRICLE)
    cerebral = [
        v for s, values in _GYRI.items() for v in values if s.lobe is not Lobe.POSTERIOR_FOSSA
    ]
    zones = {
        Zone.BRAIN: ndimage.binary_fill_holes(tissues != 0),
        Zone.CORTEX: (tissues == _GREY) & np.isin(gyri, [*cerebral, *_CINGULATE]),
        Zone.VENTRICLE: ventricles,
    }
    return Image(np.where(is_central, _nearest(central.items()), lobes), images[0].grid), zones


def _distance(mask: Mask) -> np.typing.NDArray[np.float64]:
    return np.asarray(ndimage.distance_transform_edt(~mask))


def _nearest(parts: Iterable[tuple[Structure, Mask]]) -> np.typing.NDArray[np.int64]:
    """Where parts overlap, the later one wins."""
    numbered = np.array(-1)
    for structure, mask in parts:
        numbered = np.where(mask, list(Structure).index(structure), numbered)
    indices = ndimage.distance_transform_edt(numbered < 0, None, False, True)
    return np.asarray(numbered[*indices])


def fit_anatomy(folder: Path, to_standard: Affine) -> dict[str, np.typing.NDArray[np.float32]]:
    structures, zones = atlas_labels(folder)
    voxels = np.argwhere(_distance(zones[Zone.BRAIN]) <= _BEYOND_BRAIN_MM)
    # The brain's own voxels come up four times as often as those around it.
    voxels = np.concatenate([voxels, *[np.argwhere(zones[Zone.BRAIN])] * 3])
    random = np.random.default_rng(0)
    directions = random.normal(size=(3, _WAVES))
    directions /= np.linalg.norm(directions, axis=0)
    frequencies = (directions * np.geomspace(*_RADIANS_PER_MM, _WAVES)).astype(np.float32)
    torch.manual_seed(0)
    widths = [2 * _WAVES, *[_WIDTH] * (LAYERS - 1), len(Structure) + len(Zone)]
    layers = [nn.Linear(*pair) for pair in pairwise(widths)]
    network = nn.Sequential(*[part for layer in layers for part in (layer, nn.ReLU())][:-1])
    optimiser = torch.optim.AdamW(network.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.01, _STEPS)
    for _ in with_progress(range(_STEPS), "Fitting"):
        chosen = voxels[random.integers(len(voxels), size=_BATCH)]
        places = chosen + random.uniform(-0.5, 0.5, chosen.shape)
        inputs = waves(apply_affine(to_standard @ structures.grid.affine, places), frequencies)
        named, zoned = network(torch.from_numpy(inputs)).split([len(Structure), len(Zone)], 1)
        inside = np.column_stack([zones[zone][*chosen.T] for zone in Zone])
        loss = functional.cross_entropy(named, torch.from_numpy(structures.array[*chosen.T]))
        loss += functional.binary_cross_entropy_with_logits(zoned, torch.from_numpy(inside).float())
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    return {"frequencies": frequencies} | {
        f"{name}{number}": parameter.detach().numpy()
        for number, layer in enumerate(layers)
        for name, parameter in layer.named_parameters()
    }
