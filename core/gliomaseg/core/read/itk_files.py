"""NRRD and MetaImage files, through SimpleITK."""

import math
import re

import SimpleITK as sitk

from gliomaseg.contract import SourceFile
from gliomaseg.contract.errors import BadGeometry, UnreadableFile, UnsupportedFormat
from gliomaseg.core.image import Image
from gliomaseg.core.image.itk import from_itk
from gliomaseg.core.read.limits import check_size, check_voxel_count

_MAX_HEADER_BYTES = 1 << 20
_DATA_FILE = re.compile(rb"(?:data ?file|ElementDataFile)\s*[:=]+[ \t]*([^\r\n]*)", re.IGNORECASE)
_ORIENTATION = re.compile(
    rb"^(space directions:|(TransformMatrix|Orientation|Rotation)\s*=)",
    re.IGNORECASE | re.MULTILINE,
)
_SPACE = re.compile(rb"^space:[ \t]*(\S*)", re.IGNORECASE | re.MULTILINE)
# Those that ITK turns into LPS. It takes any other space for LPS as it is.
_ANATOMICAL = re.compile(
    rb"(right|left)-?anterior-?superior|left-?posterior-?superior(-?time)?|ras|las|lpst?",
    re.IGNORECASE,
)
_UNITS = re.compile(rb"^(?:space ?units:|DistanceUnits\s*=)(.*)", re.IGNORECASE | re.MULTILINE)
_MM_PER_UNIT = {
    "m": 1000.0,
    "cm": 10.0,
    **dict.fromkeys(("mm", "millimeter", "millimetre", "?", "???"), 1.0),
    **dict.fromkeys(("um", "µm", "micron"), 0.001),
}


def read_itk(file: SourceFile, *, layered: bool = False) -> tuple[list[Image], dict[str, str]]:
    """Every 3D volume in the file, and its header's own keys. A `layered` one is a label map."""
    reader, header, is_nrrd = _opened(file)
    try:
        shape = reader.GetSize()
        layers = reader.GetNumberOfComponents()
        is_scan = min(shape[:3]) > 1 and layers == 1
        if len(shape) not in (3, 4) or not (is_scan or (layered and len(shape) == 3)):
            raise UnsupportedFormat(f"{file.name} is not a 3D volume of intensities.")
        scale = _millimetres_per_unit(header, file.name)
        spacing = [scale * step for step in reader.GetSpacing()]
        check_size(file.name, shape, spacing)
        check_voxel_count(file.name, (math.prod(shape[:3]), layers))
        if not _ORIENTATION.search(header):  # ITK would assume the identity
            raise BadGeometry(
                f"{file.name} has no direction matrix, so its orientation is unknown."
            )
        if is_nrrd:
            _check_space(header, len(shape), file.name)
        image = reader.Execute()
        image.SetSpacing(spacing)
        image.SetOrigin([scale * position for position in image.GetOrigin()])
    except RuntimeError:
        raise UnreadableFile(f"{file.name} is truncated, damaged or not an image.") from None
    if layers > 1:
        volumes = [sitk.VectorIndexSelectionCast(image, index) for index in range(layers)]
    else:
        volumes = [image] if len(shape) == 3 else [image[:, :, :, n] for n in range(shape[3])]
    keys = {key: reader.GetMetaData(key) for key in reader.GetMetaDataKeys() if key.isascii()}
    return list(map(from_itk, volumes)), keys


def itk_shape(file: SourceFile) -> tuple[int, ...]:
    """From the header alone, with any components last."""
    reader, _, _ = _opened(file)
    return (*reader.GetSize(), reader.GetNumberOfComponents())


def _opened(file: SourceFile) -> tuple[sitk.ImageFileReader, bytes, bool]:
    is_nrrd = file.name.lower().endswith((".nrrd", ".nhdr"))
    header = _safe_header(file, is_nrrd)
    reader = sitk.ImageFileReader()
    reader.SetImageIO("NrrdImageIO" if is_nrrd else "MetaImageIO")
    reader.SetFileName(str(file.path))
    try:
        reader.ReadImageInformation()
    except RuntimeError:
        raise UnreadableFile(f"{file.name} is truncated, damaged or not an image.") from None
    return reader, header, is_nrrd


def _check_space(header: bytes, dimensions: int, name: str) -> None:
    space = _SPACE.search(header)
    # ITK itself writes a 4D image in LPS without naming the space.
    if not (_ANATOMICAL.fullmatch(space[1]) if space else dimensions == 4):
        raise BadGeometry(
            f"{name} is not in an anatomical space (RAS, LAS or LPS), so left and right are "
            "unknown."
        )


def _millimetres_per_unit(header: bytes, name: str) -> float:
    stated = _UNITS.search(header)
    units = re.findall(r'[^\s"]+', stated[1].decode(errors="replace").lower())[:3] if stated else []
    scales = {_MM_PER_UNIT.get(unit.removesuffix("s")) for unit in units} or {1.0}
    if len(scales) > 1 or not (scale := scales.pop()):
        raise BadGeometry(f"{name} has units of length other than m, cm, mm or µm for all axes.")
    return scale


def _safe_header(file: SourceFile, is_nrrd: bool) -> bytes:
    with file.path.open("rb") as stream:
        start = stream.read(_MAX_HEADER_BYTES)
    header_end = re.search(rb"\n\r?\n|\A[^\0]*\Z" if is_nrrd else rb"\nElementDataFile.*", start)
    if header_end is None:
        raise UnreadableFile(f"{file.name} is truncated, damaged or not an image.")
    header = start[: header_end.end()]
    # A header can name any path, which would let a caller read the server's files.
    for data_file in _DATA_FILE.findall(header):
        if re.search(rb"[/\\%:]|^LIST", data_file):
            raise UnsupportedFormat(
                f"{file.name} must keep its voxels inside it or in a file beside it."
            )
    return header
