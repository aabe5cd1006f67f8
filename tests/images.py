"""Small images for geometry tests: unequal sides, and a distinct value in each voxel."""

import gzip
from dataclasses import replace
from itertools import permutations, product

import nibabel as nib
import numpy as np
from hypothesis import strategies as st
from nibabel.affines import from_matvec
from scipy import ndimage
from scipy.spatial.transform import Rotation

from gliomaseg.contract import Region, SourceFile
from gliomaseg.core.image import Grid, Image, Segmentation, resample

ORIENTATIONS = [
    np.column_stack([axes, signs])
    for axes in permutations(range(3))
    for signs in product((1, -1), repeat=3)
]


def affine_of(spacing=(1, 1, 1), degrees=(0, 0, 0), origin=(-7, 11, 3)):
    rotation = Rotation.from_euler("xyz", degrees, degrees=True).as_matrix()
    return nib.affines.from_matvec(rotation * spacing, origin)


def numbered(shape=(5, 6, 7), affine=None):
    array = np.arange(1, np.prod(shape) + 1, dtype=np.int16).reshape(shape)
    return Image.from_affine(array, affine_of((0.5, 1, 2)) if affine is None else affine)


def reoriented(image, orientation):
    """By nibabel, so that our own reorientation is not checked against itself."""
    turned = nib.Nifti1Image(image.array, image.grid.affine).as_reoriented(orientation)
    return Image.from_affine(np.asarray(turned.dataobj), turned.affine)


def saved(image, path, dtype=None):
    nib.Nifti1Image(image.array, image.grid.affine, dtype=dtype).to_filename(path)
    return SourceFile.at(path)


def loaded(content):
    """A result file, as nibabel reads it."""
    return nib.Nifti1Image.from_bytes(gzip.decompress(content))


def centre_mm(array, affine):
    return nib.affines.apply_affine(affine, np.argwhere(array).mean(axis=0))


def dice(first, second):
    return 2 * np.sum(first & second) / (first.sum() + second.sum())


def _triples(low, high):
    return st.tuples(*[st.floats(low, high)] * 3)


orientations = st.sampled_from(ORIENTATIONS)
affines = st.builds(affine_of, _triples(0.4, 5), _triples(-25, 25), _triples(-150, 150))


def bent(study, mm, side=1):
    """One hemisphere and its mirror image, which have no shift, pushed rightward by `mm`."""
    grid = Grid((101, 181, 31), study.pose @ from_matvec(np.eye(3), (-50, -90, -8)))
    x, y, z = np.indices(grid.shape, np.float32) - np.reshape([50, 90, 8], (3, 1, 1, 1))
    push = mm * np.cos(np.pi / 2 * np.clip((y - 8) / 66, -1, 1)) ** 2
    across = x - push * np.cos(np.pi / 2 * np.clip((x - push) / 65, -1, 1)) ** 2
    places = np.stack([side * np.abs(across) + 50, y + 90, z + 8])
    brains = {
        name: Image(ndimage.map_coordinates(resample(brain, grid).array, places, order=1), grid)
        for name, brain in study.brains.items()
    }
    return replace(study, brains=brains)


def balls(*parts, label=3, regions=tuple(Region)):
    """Each is a place along x and a diameter."""
    indices = np.moveaxis(np.indices((110, 56, 56)), 0, -1)
    labels = np.zeros(indices.shape[:3], np.uint8)
    for x, diameter in parts:
        labels[np.linalg.norm(indices - (x, 27.7, 27.7), axis=-1) < diameter / 2] = label
    return Segmentation(Image.from_affine(labels, np.eye(4)), regions)
