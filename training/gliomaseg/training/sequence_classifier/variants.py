"""Examples for the sequence classifier: varied brains, heads, and things that are neither."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from gliomaseg.contract import MriSequence
from gliomaseg.core.image import Image, Volume
from gliomaseg.core.intake.classifier import HEAD, OTHER
from gliomaseg.core.intake.texture import point_features
from gliomaseg.training.data.scanner_simulation import HeadModel, smooth_noise

Example = tuple[str, NDArray[np.float32]]  # a class, and (point, feature)


def examples(
    images: Mapping[MriSequence, Image], variants: int, random: np.random.Generator
) -> Iterator[Example]:
    """Each sequence as it is and in `variants` other guises, then heads and other things."""
    model = HeadModel.of(images)
    spacing = model.grid.spacing
    ragged = model.distance + smooth_noise(model.grid.shape, 20 / spacing[0], random)
    for sequence, brain in model.brains.items():
        yield sequence, point_features(images[sequence])
        head = model.head(sequence, random, thickness=random.uniform(0.6, 1.2))
        for _ in range(variants):
            # Stripping tools cut a little into the brain, or leave some of the skull.
            array = head * (ragged < random.uniform(-4, 4)) if random.random() < 0.6 else brain
            yield sequence, point_features(_rescanned(array, spacing, random))
        # Only heads with their air zeroed, and mostly slabs, are small enough to pass for brains.
        low, high = (head.shape[2] * random.uniform([0.2, 0.7], [0.4, 1])).astype(int)
        for array in (head, head[:, :, low:high]):
            air = random.uniform(-0.2, 0.5) * np.abs(brain).mean(where=brain != 0)
            yield HEAD, point_features(_rescanned(array * (array > air), spacing, random))
        yield OTHER, point_features(_something_else(model, random))


def _rescanned(array: Volume, spacing: NDArray[np.float64], random: np.random.Generator) -> Image:
    """The image as another scanner, protocol and export might have given it."""
    if random.random() < 0.3:  # one hemisphere twice, which often leaves no tumour
        half = array[:: random.choice([-1, 1])][: len(array) // 2]
        array = np.concatenate([half, half[::-1]])
    if random.random() < 0.15:  # partial coverage
        axis = int(random.choice([1, 2, 2]))
        kept = int(array.shape[axis] * random.uniform(0.55, 0.8))
        array = np.moveaxis(np.moveaxis(array, axis, 0)[:: random.choice([-1, 1])][:kept], 0, axis)

    widths = np.full(3, random.choice([1, 2, 3], p=[0.8, 0.15, 0.05]))
    if random.random() < 0.5:
        widths[random.choice([0, 1, 2, 2, 2])] = random.integers(2, 8)
    widths = np.maximum(widths // spacing.round(), 1).astype(int)
    keep_outline = random.random() < 0.6  # stripped after slicing, not before
    for axis, width in enumerate(widths):
        if width > 1:
            planes = np.moveaxis(array, axis, 0)
            parts = [planes[start::width][: len(planes) // width] for start in range(width)]
            mean = sum(parts[1:], parts[0]) / np.float32(width)
            if keep_outline:
                mean = np.where(np.all(parts, axis=0), mean, parts[width // 2])
            array = np.moveaxis(mean, 0, axis)
    spacing = spacing * widths

    inside = array != 0
    bias = smooth_noise(array.shape, max(array.shape) / 2, random)[inside]
    values = array[inside] * np.exp(random.uniform(0, 0.15) * bias)
    level = np.abs(values[::50]).mean()
    values = np.sign(values) * np.abs(values / level) ** float(np.exp(random.uniform(-0.4, 0.4)))
    values += 0.08 * random.random() ** 2 * random.standard_normal(len(values), np.float32)
    if random.random() < 0.15:
        values = np.clip(values, *np.quantile(values[::50], [0.005, random.uniform(0.99, 1)]))
    varied = np.zeros(array.shape, np.float32)
    varied[inside] = values
    start = random.integers(0, np.maximum(5 // spacing, 1).astype(int))
    zoomed = spacing * random.uniform(0.88, 1.1)
    return Image.from_affine(varied[start[0] :, start[1] :, start[2] :], np.diag([*zoomed, 1]))


def _something_else(model: HeadModel, random: np.random.Generator) -> Image:
    """Noise, blobs or labels, in the shape of a brain, a ball or a box."""
    step = int(random.choice([1, 2, 2, 3]))
    distance = model.distance[::step, ::step, ::step]
    texture = smooth_noise(distance.shape, np.exp(random.uniform(np.log(2), np.log(40))), random)
    if random.random() < 0.5:
        texture = np.floor(texture * random.uniform(0.2, 2))
    if random.random() < 0.2:
        texture = ndimage.uniform_filter(texture, 3)
    noise = random.choice([0, 0.05, 0.3, 1, 20]) * random.standard_normal(distance.shape, "f4")
    ball = sum(axis**2 for axis in np.ix_(*(np.linspace(-1, 1, n) for n in distance.shape)))
    box = np.zeros(distance.shape, bool)
    box[tuple(slice(n // 5, -n // 5) for n in distance.shape)] = True
    outline = [distance < 0, ball < random.uniform(0.3, 0.8), box]
    array = (100 + texture + noise) * outline[random.integers(3)]
    return Image.from_affine(array, np.diag([*model.grid.spacing * step, 1]))
