"""How a scan was acquired, in the same terms for DICOM headers and for JSON sidecars."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from gliomaseg.contract import SourceFile
from gliomaseg.contract.errors import UnreadableFile
from gliomaseg.contract.limits import MAX_JSON_BYTES

NO_AGENT = {"", "NO", "N", "NONE", "0", "NO CONTRAST", "N/A"}


@dataclass(frozen=True)
class Acquisition:
    """None, or empty, where the header does not say; anonymisers often blank these."""

    modality: str = ""
    image_type: tuple[str, ...] = ()  # upper case, such as ("ORIGINAL", "PRIMARY", "M")
    acquisition_type: str = ""  # "2D" or "3D"
    scanning_sequence: tuple[str, ...] = ()  # among "SE", "IR", "GR", "EP" and "RM"
    repetition_ms: float | None = None
    echo_ms: float | None = None
    inversion_ms: float | None = None
    flip_degrees: float | None = None
    is_diffusion: bool = False
    thickness_mm: float | None = None
    contrast: bool = False  # an agent is recorded; its absence proves nothing
    started: str = ""  # YYYYMMDDHHMMSS as far as known, which sorts by time


def read_sidecar(file: SourceFile) -> dict[str, Any]:
    """The JSON that dcm2niix and BIDS keep beside an image."""
    try:
        with file.path.open("rb") as stream:
            return dict(json.loads(stream.read(MAX_JSON_BYTES), strict=False))
    except (OSError, ValueError, TypeError, RecursionError):
        raise UnreadableFile(f"{file.name} is not a JSON object.") from None


def sidecar_acquisition(sidecar: Mapping[str, Any]) -> Acquisition:
    """Its times are in seconds. A value of another type counts as silence."""

    def words(key: str) -> tuple[str, ...]:
        value = sidecar.get(key)
        return tuple(
            str(one).upper() for one in (value if isinstance(value, list) else [value]) if one
        )

    def milliseconds(key: str) -> float | None:
        value = sidecar.get(key)
        return 1000 * value if isinstance(value, int | float) and 0 < value < 100 else None

    agents = {*words("ContrastBolusAgent"), *words("ContrastBolusIngredient")}
    day, _, time = "".join(words("AcquisitionDateTime")).partition("T")
    clock = re.findall(r"\d+", time or "".join(words("AcquisitionTime")))[:3]
    return Acquisition(
        modality="".join(words("Modality")),
        image_type=words("ImageType"),
        acquisition_type="".join(words("MRAcquisitionType")),
        scanning_sequence=tuple(re.findall(r"[A-Z]+", " ".join(words("ScanningSequence")))),
        repetition_ms=milliseconds("RepetitionTime"),
        echo_ms=milliseconds("EchoTime"),
        inversion_ms=milliseconds("InversionTime"),
        contrast=bool(agents - NO_AGENT),
        started=day.replace("-", "").rjust(8, "0") + "".join(part.zfill(2) for part in clock),
    )
