"""Reading label maps of any format and convention into our own labels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from gliomaseg.contract import CONVENTIONS, Convention, Label, Region, SourceFile, Tissue, stem
from gliomaseg.contract.errors import BadLabels, UnreadableFile
from gliomaseg.core.image import Grid, Image, Segmentation, bounding_box, resample
from gliomaseg.core.image.segmentation import HEADER_MARK, NOT_ASSESSED_MARKS
from gliomaseg.core.read.decathlon import described_convention
from gliomaseg.core.read.label_names import conventions_named, tissue_named
from gliomaseg.core.read.segments import painted, slicer_segments
from gliomaseg.core.read.volumes import is_dicom, read_layers

_ROUNDING_TOLERANCE = 0.01  # of labels that were saved as scaled integers
_LARGEST_OUTLINE_ML = 700  # gliomas with their oedema reach half of this, and brains twice
_PARTS = (Tissue.CORE, Tissue.ENHANCING)  # that a two-valued map can be named for


@dataclass(frozen=True)
class LabelMap:
    """A label map as it is stored, before its meaning is settled."""

    name: str
    values: Image  # uint16
    present: frozenset[int]  # its values other than zero
    readings: tuple[Convention, ...]  # that fit it, and that each give another result
    is_ours: bool = False
    frame_of_reference: str = ""  # of a DICOM mask,
    series_uids: frozenset[str] = field(default_factory=frozenset)  # and what it was drawn on

    def on(self, grid: Grid, grid_name: str) -> "LabelMap":
        """The same voxels on `grid`, of which the map may be a crop. Nothing is interpolated.

        Raises:
            BadLabels: It lies elsewhere.
        """
        if not self.lies_on(grid):
            own = self.values.oriented_like(grid.affine).grid
            raise BadLabels(
                f"{self.name} is not on the grid of {grid_name}: their shapes are {own.shape} and "
                f"{grid.shape}, and their corners lie up to "
                f"{np.abs(own.corners() - grid.corners()).max():.1f} mm apart."
            )
        return replace(self, values=resample(self.values, grid, nearest=True))

    def lies_on(self, grid: Grid) -> bool:
        own = self.values.oriented_like(grid.affine).grid
        return grid.crop(grid.box_around(own)).matches(own)

    def segmentation(self, convention: Convention | None = None) -> Segmentation:
        """By `convention`, or else by its only reading.

        Raises:
            BadLabels: It has several.
        """
        if convention is None and len(self.readings) > 1:
            raise BadLabels(
                f"The label convention of {self.name} is unclear; say which it follows: "
                f"{'; '.join(_described(one, self.present) for one in self.readings)}."
            )
        convention = convention or self.readings[0]
        values, grid = self.values.array, self.values.grid
        labels = np.zeros(grid.shape, np.uint8, order="F")
        if box := bounding_box(values):
            table = np.zeros(max(self.present) + 1, np.uint8)
            for value in self.present:
                table[value] = convention.tissues[value].label
            if Region.TUMOUR_CORE not in convention.regions:
                has_whole = Region.WHOLE_TUMOUR in convention.regions
                table[table == Label.NECROSIS] = Label.OEDEMA if has_whole else 0
            labels[box] = table[values[box]]
        cavity = None
        if Tissue.CAVITY in convention.tissues.values():
            labels[cavity := labels == Label.CAVITY] = 0
        return Segmentation(
            Image(labels, grid), convention.regions, self.is_ours, cavity, convention.name
        )


def read_label_map(
    file: SourceFile,
    convention: Convention | None = None,
    description: SourceFile | None = None,
    grids: Sequence[tuple[str, Grid]] = (),
) -> LabelMap:
    """A NIfTI, NRRD or MetaImage label map, a Slicer segmentation, a DICOM SEG or an RTSTRUCT.

    Its meaning comes from the first of: our own header, its segments' names, `convention`, a
    `dataset.json` given as `description`, and the conventions that fit its name and values.

    Args:
        grids: On which an RTSTRUCT may have been drawn, each with any DICOM series' UID.

    Raises:
        BadLabels: Its values fit no convention, or not the stated one.

    Example:
        read_label_map(SourceFile.at(Path("case_seg.nii.gz"))).segmentation()
    """
    if is_dicom(file):
        from gliomaseg.core.read.dicom.masks import read_dicom_mask  # loads pydicom

        mask = read_dicom_mask(file, grids)
        stored = _label_map(file, *painted(mask.segments, mask.grid, convention, file))
        return replace(
            stored, frame_of_reference=mask.frame_of_reference, series_uids=mask.series_uids
        )
    layers, keys = read_layers(file)
    try:
        segments = slicer_segments(layers, keys)
    except (ValueError, IndexError):
        raise UnreadableFile(f"{file.name} has a damaged list of segments.") from None
    # Slicer calls the values of a label map that it imported Segment_1 and so on.
    if len(layers) > 1 or any(segment.tissue for segment in segments):
        return _label_map(file, *painted(segments, layers[0].grid, convention, file))
    (image,) = layers
    note = "" if image.grid.header is None else str(image.grid.header["descrip"].item())
    if HEADER_MARK in note:
        return replace(_label_map(file, image, _our_convention(image, note)), is_ours=True)
    if not convention and description and image.array.any():
        convention = described_convention(description)
    return _label_map(file, image, convention)


def _our_convention(image: Image, note: str) -> Convention:
    """A region that was not assessed is, once someone has drawn it."""
    drawn = image.crop(bounding_box(image.array) or (slice(0, 1),) * 3).array
    ours = CONVENTIONS["brats2024" if Label.CAVITY.value in drawn else "brats2023"]
    tissues = dict(ours.tissues) | {
        Label.OEDEMA.value: Tissue.TUMOUR,
        Label.NECROSIS.value: Tissue.CORE,
    }
    for region, mark in NOT_ASSESSED_MARKS.items():
        if mark in note and region.labels[0].value not in drawn:
            del tissues[region.labels[0]]
    return ours if tissues.keys() == ours.tissues.keys() else Convention.of(tissues)


def _label_map(file: SourceFile, image: Image, stated: Convention | None) -> LabelMap:
    values = np.zeros(image.grid.shape, np.uint16, order="F")
    counts: Mapping[int, int] = {}
    if box := bounding_box(image.array):
        # As floats: numpy 2.0 crashes on comparing small integers with one out of their range.
        stored = image.array[box].astype(np.float32)
        whole = np.rint(stored)
        wrong = (np.abs(stored - whole) > _ROUNDING_TOLERANCE) | (whole < 0) | (whole > 65535)
        if wrong.any():
            raise _not_a_label(file, stored[wrong][0], "a label map")
        values[box] = whole
        found = np.bincount(values[box].ravel(order="K"))
        counts = {value: int(found[value]) for value in np.flatnonzero(found).tolist() if value}
    if stated and (unknown := counts.keys() - stated.tissues.keys()):
        raise _not_a_label(file, min(unknown), stated.name)
    present = frozenset(counts)
    readings = (stated,) if stated else _readings(file, present)
    if len(present) == 1 and not stated:
        millilitres = sum(counts.values()) * image.grid.voxel_mm3 / 1000
        if millilitres > _LARGEST_OUTLINE_ML:
            raise BadLabels(f"{file.name} outlines {millilitres:,.0f} ml: a brain, not a tumour.")
    return LabelMap(file.name, Image(values, image.grid), present, readings)


def _readings(file: SourceFile, present: frozenset[int]) -> tuple[Convention, ...]:
    def fitting(conventions: Sequence[Convention]) -> list[Convention]:
        return [one for one in conventions if present <= one.tissues.keys()]

    named = fitting(conventions_named(file.name))
    if not present:
        return (CONVENTIONS["brats2023"],)
    # No tumour is all necrosis, whatever its file is called.
    if len(present) == 1 and (present == {1} or not named):
        part = tissue_named(stem(file.name))
        tissue = part if part and part in _PARTS else Tissue.TUMOUR
        outline = Convention.of(dict.fromkeys(present, tissue))
        return (CONVENTIONS["outline"] if outline.tissues == {1: Tissue.TUMOUR} else outline,)
    distinct: dict[object, Convention] = {}
    for one in named or fitting(sorted(CONVENTIONS.values(), key=lambda c: len(c.tissues))):
        distinct.setdefault(tuple(one.tissues[value] for value in sorted(present)), one)
    if not distinct:
        raise _not_a_label(file, max(present), "any known convention")
    return tuple(distinct.values())


def _described(convention: Convention, present: frozenset[int]) -> str:
    meanings = ", ".join(f"{value} {convention.tissues[value]}" for value in sorted(present))
    return f"{convention.name} ({meanings})"


def _not_a_label(file: SourceFile, value: float, origin: str) -> BadLabels:
    return BadLabels(
        f"{file.name} holds the value {value:g}, which is not a label of {origin}; say what its "
        "values mean, by a name such as brats2024 (4 is a cavity) or a table such "
        "as 1=oedema,2=core."
    )
