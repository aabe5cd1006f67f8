"""How a series was acquired, in the same terms for classic and enhanced images."""

from pydicom.dataset import Dataset

from gliomaseg.core.read.acquisition import NO_AGENT, Acquisition
from gliomaseg.core.read.dicom.instance import numbers, values


def acquisition_of(header: Dataset) -> Acquisition:
    """From a header whose functional groups were moved to its top, as `Series.header`'s are."""
    return Acquisition(
        modality=_text(header, "Modality"),
        image_type=_image_type(header),
        acquisition_type=_text(header, "MRAcquisitionType"),
        scanning_sequence=_words(header, "ScanningSequence") or _enhanced_sequence(header),
        repetition_ms=_positive(header, "RepetitionTime"),
        echo_ms=_positive(header, "EffectiveEchoTime", "EchoTime"),
        inversion_ms=_positive(header, "InversionTimes", "InversionTime"),
        flip_degrees=_positive(header, "FlipAngle"),
        is_diffusion=_is_diffusion(header),
        thickness_mm=_positive(header, "SliceThickness"),
        contrast=_has_contrast(header),
        started=_started(header),
    )


def _words(header: Dataset, keyword: str) -> tuple[str, ...]:
    return tuple(str(value).strip().upper() for value in values(header.get(keyword)))


def _text(header: Dataset, keyword: str) -> str:
    return " ".join(_words(header, keyword))


def _positive(header: Dataset, *keywords: str) -> float | None:
    for keyword in keywords:
        try:
            found = numbers(header.get(keyword))
        except ValueError:
            continue  # a hint only, so nonsense counts as silence
        if found and found[0] > 0:
            return found[0]
    return None


def _image_type(header: Dataset) -> tuple[str, ...]:
    words = _words(header, "FrameType") or _words(header, "ImageType")
    return (*words, "PHASE") if _text(header, "ComplexImageComponent") == "PHASE" else words


def _is_diffusion(header: Dataset) -> bool:
    """Philips calls its diffusion scans spin echoes, and says what they are only here."""
    named = f"{_text(header, 'SequenceName')} {_text(header, 'PulseSequenceName')}"
    return (
        _positive(header, "DiffusionBValue") is not None
        or _text(header, "AcquisitionContrast") == "DIFFUSION"
        or "DWI" in named
    )


def _enhanced_sequence(header: Dataset) -> tuple[str, ...]:
    echo = _text(header, "EchoPulseSequence")
    present = {
        "SE": echo in ("SPIN", "BOTH"),
        "IR": _positive(header, "InversionTimes") is not None,
        "GR": echo in ("GRADIENT", "BOTH"),
        "EP": _text(header, "EchoPlanarPulseSequence") == "YES",
    }
    return tuple(code for code, found in present.items() if found)


def _has_contrast(header: Dataset) -> bool:
    if administered := _text(header, "ContrastBolusAgentAdministered"):
        return administered == "YES"
    named = _text(header, "ContrastBolusAgent") not in NO_AGENT
    return named or bool(header.get("ContrastBolusAgentSequence"))


def _started(header: Dataset) -> str:
    if stamp := _text(header, "AcquisitionDateTime"):
        return stamp[:14]
    for event in ("Acquisition", "Series", "Content"):
        if time := _text(header, f"{event}Time").replace(":", ""):
            date = _text(header, f"{event}Date") or _text(header, "StudyDate")
            return date.rjust(8, "0") + time[:6]
    return ""
