"""Sorting a study's DICOM files into series, and reading one as a volume."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from pydicom.config import IGNORE
from pydicom.datadict import dictionary_VR
from pydicom.dataelem import DataElement
from pydicom.dataset import Dataset
from pydicom.uid import UID, EnhancedMRImageStorage

from gliomaseg.contract import MANUFACTURER, InvalidInput, SourceFile, is_hidden
from gliomaseg.contract.errors import AmbiguousStudy, OverLimit, UnreadableFile, UnsupportedFormat
from gliomaseg.contract.limits import MAX_FILES, MAX_FRAMES, MAX_SERIES
from gliomaseg.contract.report import Identifiers, Scanner
from gliomaseg.core.image import Grid, Image
from gliomaseg.core.read.dicom.acquisition import acquisition_of
from gliomaseg.core.read.dicom.circumstances import Circumstances, identifiers_of, scanner_of
from gliomaseg.core.read.dicom.instance import (
    FRAME_KEYWORDS,
    Frame,
    Instance,
    numbers,
    parsing,
    values,
)
from gliomaseg.core.read.dicom.stack import (
    Stack,
    has_diffusion,
    main_frames,
    stack_frames,
    volumes_in_time,
)
from gliomaseg.core.read.dicom.syntaxes import LOSSY_METHODS
from gliomaseg.core.read.limits import check_place
from gliomaseg.core.read.volumes import is_dicom

_MAX_MULTI_FRAME_FILES = 12  # echoes, or parts of a concatenation
_ESSENTIAL = ("SOPClassUID", "SOPInstanceUID", "StudyInstanceUID", "SeriesInstanceUID", "Rows")


class Series:
    """The images under one series UID. Only `stack`, `grid` and `read` can refuse it.

    Attributes:
        volume: 1 or 2 if this is one of two scans that share the UID.
    """

    def __init__(self, instances: Sequence[Instance], volume: int | None = None) -> None:
        self._instances, self.volume = instances, volume
        self.study_uid = str(instances[0].summary.StudyInstanceUID)
        self.uid = str(instances[0].summary.SeriesInstanceUID)
        self.files: tuple[Path, ...] = tuple(instance.file.path for instance in instances)
        first = instances[0].top_level()
        number = first.get("SeriesNumber")
        self.number = int(number) if isinstance(number, int) else None
        self.id = self.uid  # what chooses it; `find_series` puts its number here if that is unique
        description = str(first.get("SeriesDescription") or "")
        self.description = "".join(filter(str.isprintable, description))[:64]
        # Of one frame of the volume, with an enhanced image's functional groups moved to the top.
        self.header = self._typical_header() or first
        self.acquisition = acquisition_of(self.header)
        self.circumstances = Circumstances.of(self.header, instances[0].syntax)

    @property
    def name(self) -> str:
        label = f"series {self.uid if self.number is None else self.number}"
        label += f"/{self.volume}" if self.volume else ""
        return f"{label} ({self.description})" if self.description else label

    @property
    def identifiers(self) -> Identifiers:
        return identifiers_of(self.header)

    @property
    def scanner(self) -> Scanner:
        return scanner_of(self.header)

    @property
    def lossy_steps(self) -> list[tuple[str, float]]:
        """Methods and ratios as the header has them, or else as the stored pixels show."""
        with suppress(ValueError, TypeError):
            methods = values(self.header.get("LossyImageCompressionMethod"))
            ratios = numbers(self.header.get("LossyImageCompressionRatio"))
            if methods and ratios:
                return list(zip(methods, ratios, strict=True))
        instance = self.stack.frames[len(self.stack.frames) // 2].instance
        if not (method := LOSSY_METHODS.get(instance.syntax)):
            return []
        whole = (
            math.prod(self.shape[:2]) * instance.frame_count * instance.summary.BitsAllocated // 8
        )
        return [(method, round(whole / len(instance.pixel_element(whole)), 1))]

    @property
    def study_date(self) -> str | None:
        day = self.circumstances.study_day or self.circumstances.day
        return day.isoformat() if day else None

    @property
    def frame_count(self) -> int:
        """Of the volume, without the images that `notes` says were left out."""
        try:
            return len(self._main[0])
        except InvalidInput:
            return sum(instance.frame_count for instance in self._instances)

    @property
    def notes(self) -> list[str]:
        """For the report of a series that was read: what was left out of it."""
        return [f"In {self.name}, {note}." for note in self._main[1]]

    @cached_property
    def stack(self) -> Stack:
        with parsing(self.name):
            stack = stack_frames(self._main[0], self.name)
        check_place(self.name, stack.grid)
        return stack

    @property
    def grid(self) -> Grid:
        """From the headers alone."""
        return self.stack.grid

    @property
    def shape(self) -> tuple[int, ...]:
        return self.grid.shape

    def read(self) -> Image:
        from gliomaseg.core.read.dicom.pixels import read_voxels  # the thin install has no codecs

        return read_voxels(self.stack, self.name)

    def split(self) -> list["Series"]:
        """One for each of its scans."""
        with suppress(InvalidInput), parsing(self.name):
            if len(volumes_in_time(self._main[0])) > 1:
                return [Series(self._instances, volume) for volume in (1, 2)]
        return [self]

    @cached_property
    def _main(self) -> tuple[list[Frame], list[str]]:
        counts = [instance.frame_count for instance in self._instances]
        if sum(counts) > MAX_FRAMES:
            raise OverLimit(
                f"{self.name} has {sum(counts):,} images, and the limit is {MAX_FRAMES:,}."
            )
        # Known without their functional groups, which would take seconds to parse.
        if (volumes := sum(count > 1 for count in counts)) > _MAX_MULTI_FRAME_FILES:
            raise UnsupportedFormat(
                f"{self.name} holds {volumes} multi-frame images, not one volume."
            )
        unique: dict[object, Frame] = {}
        for instance in self._instances:
            with parsing(f"{instance.file.name} of {self.name}"):
                for frame in instance.frames:
                    # A file that was copied or sent twice is still one image.
                    position = frame.numbers("ImagePositionPatient")
                    unique.setdefault((frame.get("SOPInstanceUID"), frame.index, position), frame)
        with parsing(self.name):
            frames, notes = main_frames(list(unique.values()))
            return volumes_in_time(frames)[self.volume - 1] if self.volume else frames, notes

    def _typical_header(self) -> Dataset | None:
        try:
            frames = self._main[0]
            with parsing(self.name):
                # A diffusion series' unweighted images would pass for a T2.
                frames = [frame for frame in frames if has_diffusion([frame])] or frames
                frame = frames[len(frames) // 2]
                header = frame.instance.top_level()
                for keyword in FRAME_KEYWORDS if frame.groups else ():
                    if (value := frame.get(keyword)) is not None:
                        header.add(
                            DataElement(
                                keyword, dictionary_VR(keyword), value, validation_mode=IGNORE
                            )
                        )
        except InvalidInput:
            return None  # `read` raises it again, should this series be wanted
        return header


def find_series(files: Iterable[SourceFile]) -> list[Series]:
    """The image series of one study, by number, from headers alone.

    Other files, DICOM objects that are no images, and our own results are passed over.

    Raises:
        InvalidInput: The files hold two patients or visits, a damaged MR header, or too much.

    Example:
        images = [series.read() for series in find_series(job.files)]
    """
    visible = [file for file in files if not is_hidden(file.name)]
    if len(visible) > MAX_FILES:
        raise OverLimit(f"The study has {len(visible):,} files, and the limit is {MAX_FILES:,}.")
    by_uid: dict[str, list[Instance]] = defaultdict(list)
    patients: dict[str, SourceFile] = {}
    studies: dict[str, Instance] = {}
    for file in sorted(filter(is_dicom, visible), key=lambda file: file.name):
        instance = Instance.read(file)
        with parsing(file.name):
            if instance is None or not _is_usable(instance):
                continue
            summary = instance.summary
            by_uid[summary.SeriesInstanceUID].append(instance)
            patients.setdefault(str(summary.get("PatientID") or summary.get("PatientName")), file)
            if summary.get("Modality") == "MR":
                studies.setdefault(summary.StudyInstanceUID, instance)
    visits = {visit_of(instance): instance.file for instance in studies.values()}
    for kind, examples in (("patients", patients), ("studies", visits)):
        if len(examples) > 1:
            first, second, *_ = examples.values()
            raise AmbiguousStudy(
                f"The files hold {len(examples)} {kind}, such as {first.name} and {second.name}; "
                "give one study at a time."
            )
    if len(by_uid) > MAX_SERIES:
        raise OverLimit(f"The study has {len(by_uid):,} series, and the limit is {MAX_SERIES}.")
    found = []
    for instances in by_uid.values():
        with parsing(instances[0].file.name):
            found.append(Series(instances))
    uses = Counter(series.number for series in found)
    found = [part for series in found for part in series.split()]
    for series in found:
        if series.number is not None and uses[series.number] == 1:
            series.id = str(series.number)
        series.id += f"/{series.volume}" if series.volume else ""
    return sorted(found, key=lambda series: (series.number or 0, series.uid))


def visit_of(instance: Instance) -> tuple[str, ...]:
    """One visit may be ordered, and so stored, as two studies: without and with contrast."""
    with parsing(instance.file.name):
        day, patient = (str(instance.summary.get(key) or "") for key in ("StudyDate", "PatientID"))
        return (day, patient) if day and patient else (str(instance.summary.StudyInstanceUID),)


def _is_usable(instance: Instance) -> bool:
    summary = instance.summary
    if summary.get("Manufacturer") == MANUFACTURER:
        return False
    lacking = [keyword for keyword in _ESSENTIAL if not summary.get(keyword)]
    kind = UID(summary.get("SOPClassUID") or "")
    may_be_mr = "MRImageStorage" in kind.keyword or EnhancedMRImageStorage.startswith(kind)
    # Passing over such a file could silently drop a volume's first or last slice.
    if lacking and may_be_mr:
        raise UnreadableFile(
            f"{instance.file.name} is truncated or damaged: it has no {lacking[0]}."
        )
    return not lacking and instance.frame_count > 0
