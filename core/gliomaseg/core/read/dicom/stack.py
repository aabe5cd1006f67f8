"""Ordering a series' frames into a regular grid, or saying why they form none."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from gliomaseg.contract.errors import BadGeometry
from gliomaseg.core.image import LPS_TO_RAS, Grid
from gliomaseg.core.read.dicom.instance import Frame, values
from gliomaseg.core.read.limits import check_size

# Headers are decimal text, which some exports round to a tenth of a millimetre or three digits.
_POSITION_TOLERANCE_MM = 0.25
_SAME_POSITION_MM = 0.02
_COSINE_TOLERANCE = 2e-3
_PIXEL_SPACING_TOLERANCE_MM = 1e-3
_GEOMETRY = {"ImagePositionPatient": 3, "ImageOrientationPatient": 6, "PixelSpacing": 2}
_NOT_MAGNITUDE = {"P", "PHASE", "PHASE MAP", "R", "REAL", "I", "IMAGINARY"}
# Dixon images, the most useful first: water, then in phase.
_DIXON_KINDS = ({"W", "WATER"}, {"IP", "IN_PHASE"})
_TIME_KEYWORDS = ("TemporalPositionIndex", "TemporalPositionIdentifier", "AcquisitionNumber")


@dataclass(frozen=True)
class Stack:
    """Voxel (i, j, k) of `grid` is column i and row j of `frames[k]`."""

    frames: tuple[Frame, ...]
    grid: Grid

    @cached_property
    def numbers(self) -> list[int]:
        """Each frame's, as a PACS shows them; its place from 1 if they do not tell frames apart."""
        with suppress(ValueError, TypeError):
            own = [
                one.index + 1 if one.instance.frame_count > 1 else int(one.get("InstanceNumber"))
                for one in self.frames
            ]
            if len(set(own)) == len(own):
                return own
        return list(range(1, len(self.frames) + 1))


def image_type(frame: Frame) -> tuple[str, ...]:
    return tuple(
        str(word).upper() for word in values(frame.get("FrameType") or frame.get("ImageType"))
    )


def echo_time(frame: Frame) -> float:
    return next(iter(frame.numbers("EffectiveEchoTime") or frame.numbers("EchoTime")), 0.0)


def main_frames(frames: Sequence[Frame]) -> tuple[list[Frame], list[str]]:
    """The frames of the series' one volume, and a note on each kind that was left out."""
    notes = []

    def keep(chosen: list[Frame], kind: str) -> None:
        nonlocal frames
        if 0 < len(chosen) < len(frames):
            notes.append(f"left out {len(frames) - len(chosen)} of {len(frames)} images ({kind})")
            frames = chosen

    keep([frame for frame in frames if not _is_picture(frame)], "localiser or screen capture")
    keep(_dominant_plane(frames), "localiser, in another plane")
    if _has_repeats(frames):
        keep([frame for frame in frames if _is_magnitude(frame)], "not magnitude")
    for kind in _DIXON_KINDS:
        if _has_repeats(frames):
            keep([frame for frame in frames if kind & set(image_type(frame))], "other Dixon images")
    if _has_repeats(frames):
        longest = max(map(echo_time, frames))  # of a dual echo, the T2 and not the proton density
        keep([frame for frame in frames if echo_time(frame) == longest], "shorter echoes")
    return list(frames), notes


def volumes_in_time(frames: list[Frame]) -> list[list[Frame]]:
    """Two scans of the same slices, such as before and after contrast, or else all as one."""
    for keyword in _TIME_KEYWORDS if _has_repeats(frames) and not has_diffusion(frames) else ():
        times = sorted({frame.numbers(keyword) for frame in frames})
        if len(times) == 2:
            volumes = [[f for f in frames if f.numbers(keyword) == time] for time in times]
            if not any(map(_has_repeats, volumes)):
                return volumes
    return [frames]


def has_diffusion(frames: Sequence[Frame]) -> bool:
    return any(any(frame.numbers("DiffusionBValue")) for frame in frames)


def stack_frames(frames: Sequence[Frame], name: str) -> Stack:
    positions, cosines, spacings = (_geometry(frames, keyword, name) for keyword in _GEOMETRY)
    if len(frames) < 2:
        raise BadGeometry(f"{name} is a single slice, not a volume.")
    if "MOSAIC" in image_type(frames[0]):
        raise BadGeometry(f"{name} is a mosaic, not a stack of slices.")
    if np.ptp(cosines, axis=0).max() > _COSINE_TOLERANCE:
        raise BadGeometry(f"{name} has slices in different planes, so it is not one volume.")
    if np.ptp(spacings, axis=0).max() > _PIXEL_SPACING_TOLERANCE_MM or _differ(frames, _matrix):
        raise BadGeometry(f"{name} has slices of different sizes, so it is not one volume.")
    if _differ(frames, lambda frame: frame.get("FrameOfReferenceUID")):
        raise BadGeometry(f"{name} has slices in different frames of reference.")
    if spacings.min() <= 0 or not all(_matrix(frames[0])):
        raise BadGeometry(f"{name} has a PixelSpacing, Rows or Columns that is not positive.")

    # Imported late: the thin install sorts series into studies without it.
    from highdicom.spatial import create_affine_matrix_from_attributes, get_normal_vector

    orientation = _orthonormal(cosines[0], name)
    order = np.argsort(positions @ get_normal_vector(orientation), kind="stable")
    positions = positions[order]
    step = _slice_step(positions @ get_normal_vector(orientation), name)
    affine = create_affine_matrix_from_attributes(
        positions[0].tolist(), orientation, spacings[0].tolist(), spacing_between_slices=step
    )
    on_grid = positions[0] + np.outer(np.arange(len(frames)), affine[:3, 2])
    if (drift := np.linalg.norm(positions - on_grid, axis=1).max()) > 2 * _POSITION_TOLERANCE_MM:
        raise BadGeometry(
            f"{name} is sheared: its slices are shifted sideways by up to {drift:.1f} mm."
        )
    grid = Grid((*_matrix(frames[0]), len(frames)), LPS_TO_RAS @ affine)
    check_size(name, grid.shape, grid.spacing.tolist())
    return Stack(tuple(frames[index] for index in order), grid)


def _geometry(frames: Sequence[Frame], keyword: str, name: str) -> NDArray[np.float64]:
    rows = [frame.numbers(keyword) for frame in frames]
    if lacking := sum(len(row) != _GEOMETRY[keyword] for row in rows):
        raise BadGeometry(
            f"{name} lacks {keyword} in {lacking} of {len(rows)} slices, so its geometry is "
            "unknown."
        )
    return np.array(rows)


def _orthonormal(cosines: NDArray[np.float64], name: str) -> list[float]:
    """The direction cosines without their rounding error."""
    left, lengths, right = np.linalg.svd(cosines.reshape(2, 3), full_matrices=False)
    if np.abs(lengths - 1).max() > 5 * _COSINE_TOLERANCE:
        raise BadGeometry(
            f"{name} has an ImageOrientationPatient that is not two perpendicular unit vectors."
        )
    return [float(cosine) for cosine in (left @ right).flat]


def _slice_step(heights: NDArray[np.float64], name: str) -> float:
    gaps = np.diff(heights)
    if repeats := np.count_nonzero(gaps < _SAME_POSITION_MM):
        raise BadGeometry(
            f"{name} has a repeated position: {len(heights)} images lie at only "
            f"{len(heights) - repeats} positions, so it is not one volume."
        )
    even, step = np.linspace(heights[0], heights[-1], len(heights), retstep=True)
    if np.abs(heights - even).max() > min(_POSITION_TOLERANCE_MM, step / 4):
        usual, widest = np.quantile(gaps, 0.5, method="lower"), int(np.argmax(gaps))
        if gaps[widest] > 1.7 * usual:
            raise BadGeometry(
                f"{name} has a missing slice: slices {widest + 1} and {widest + 2} of "
                f"{len(heights)} lie {gaps[widest]:.3g} mm apart, and the others {usual:.3g} mm."
            )
        raise BadGeometry(
            f"{name} has uneven slice spacing, from {gaps.min():.3g} to {gaps.max():.3g} mm."
        )
    return float(step)


def _dominant_plane(frames: Sequence[Frame]) -> list[Frame]:
    """All but a few stray images at a wide angle. Slightly tilted slices are no localisers."""
    cosines = [frame.numbers("ImageOrientationPatient") for frame in frames]
    if any(len(row) != 6 for row in cosines):
        return list(frames)
    axes = np.array(cosines)
    normals = np.cross(axes[:, :3], axes[:, 3:])
    parallel = np.abs(normals @ np.median(normals, axis=0)) > np.cos(np.radians(30))
    if parallel.mean() < 0.75:
        return list(frames)
    return [frame for frame, kept in zip(frames, parallel, strict=True) if kept]


def _is_picture(frame: Frame) -> bool:
    secondary_capture = str(frame.get("SOPClassUID")).startswith("1.2.840.10008.5.1.4.1.1.7")
    marked = {"LOCALIZER", "PROJECTION IMAGE", "SCREEN SAVE"}.intersection(image_type(frame))
    return secondary_capture or bool(marked)


def _is_magnitude(frame: Frame) -> bool:
    return _NOT_MAGNITUDE.isdisjoint((*image_type(frame)[2:], frame.get("ComplexImageComponent")))


def _has_repeats(frames: Sequence[Frame]) -> bool:
    return len({frame.numbers("ImagePositionPatient") for frame in frames}) < len(frames)


def _matrix(frame: Frame) -> tuple[int, int]:
    return int(frame.get("Columns") or 0), int(frame.get("Rows") or 0)


def _differ(frames: Sequence[Frame], fact: Callable[[Frame], Hashable]) -> bool:
    return len(set(map(fact, frames))) > 1
