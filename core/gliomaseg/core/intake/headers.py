"""What a scan's headers, sidecar or name say. They are hints: often empty, foreign or wrong."""

import re
from collections import defaultdict

from gliomaseg.contract import MriSequence
from gliomaseg.core.read.acquisition import Acquisition

_FEWEST_SLICES = 12
# For each kind of series that is of no use: words of its Image Type, and of its description.
_LOCALISER = "a localiser"
_UNWANTED = {
    _LOCALISER: ("LOCALIZER", r"loc|locali[sz]\w*|\w*scout\w*|survey|calib\w*"),
    "a diffusion series": (
        "DIFFUSION ADC EADC TRACEW FA",
        r"[a-z]?dwi|[a-z]?dti|diff\w*|[de]?adc|tracew?|fa(?! \d)|b0|b1000",
    ),
    "a perfusion series": (
        "PERFUSION ASL RCBV RCBF MTT TTP",
        r"perf\w*|pwi|dsc|dce|p?c?asl|r?cb[vf]|mtt|ttp",
    ),
    "a functional series": ("FMRI BOLD", r"bold|fmri"),
    "a field map": ("B0 FIELD_MAP", r"(b[01]|field|f) ?map(ping)?"),
    "a susceptibility or phase series": (
        "SWI P PHASE T2_STAR",
        r"swi\w*|swan|t2star\w*|hemo|ph$|phase",
    ),
    "a fat-only image": ("F FAT", r"fat only"),
    "an angiogram": ("ANGIO", r"tof|mra|mrv|angio\w*"),
    "a projection or subtraction": (
        "MIP MINIP MNIP MAX_IP MIN_IP PROJECTION SUB SUBTRACTION",
        r"mip|minip|sub(?! \w*\d)|subtra\w*",
    ),
    "a screen capture": ("SCREEN", r"screen\w*"),
}
_T1_WORDS = r"[a-z]?t1\w*|mp ?rage|bravo|f?spgr"
_T2_WORDS = r"[a-z]?t2\w*"
_FLAIR_WORDS = r"\w*flair\w*|dark ?fluid|da fl"
_AFTER_WORDS = (
    r"(t1w?)?(post(contrast|gad|gd)?|c|ce|gd|gad\w*|km)|contrast\w*|mdc|cte|inj\w*|dotarem"
)
_BEFORE_WORDS = (
    r"(t1w?)?pre(contrast|gad|gd)?|nativ\w*|noncontrast|wo$"
    rf"|(no|non|without|wo|w o|sans|sin|senza|ohne) ({_AFTER_WORDS})"
)

_BOTH_WORDS = r"pre (and |u )?post|w (and )?wo|wo (and )?w|with (and )?without|without (and )?with"

# In log odds, to add to the network's. Clear voxels outweigh any one of them.
_TIMING_WEIGHT = 4.0
_WORD_WEIGHT = 3.0
_CONTRAST_WORD_WEIGHT = 5.0
_AGENT_WEIGHT = 3.0  # some scanners record the agent for the whole examination
_T1_WEIGHTED = (MriSequence.T1, MriSequence.T1C)


def why_unwanted(acquisition: Acquisition, description: str, slice_count: int) -> str | None:
    """Why the series cannot be a T1, T1c, T2 or FLAIR, if its headers tell."""
    if acquisition.modality not in ("MR", ""):
        return "it is not an MRI"
    types = set(" ".join(acquisition.image_type[2:]).split())
    for kind, (type_words, _) in _UNWANTED.items():
        if types & set(type_words.split()):
            return f"it is {kind}"
    # One word does not rule out what is otherwise described as an anatomical scan.
    if (other := described_as(description)) and not _may_be_anatomical(acquisition, description):
        return f"it is {other}"
    techniques, echo = acquisition.scanning_sequence, acquisition.echo_ms or 0
    if acquisition.is_diffusion or "EP" in techniques:
        return "it is an echo-planar or diffusion series"
    if "GR" in techniques and "SE" not in techniques and echo > 14:
        return "it is a susceptibility or phase series"
    spin_echo = "SE" in techniques and "IR" not in techniques and not acquisition.inversion_ms
    relaxed = (acquisition.repetition_ms or 0) > 1800 and not _mentions(description, _T1_WORDS)
    if spin_echo and relaxed and 0 < echo < 35:
        return "it is weighted by proton density"
    if slice_count < _FEWEST_SLICES:
        return f"it has fewer than {_FEWEST_SLICES} slices"
    return None


def described_as(description: str) -> str | None:
    """The unwanted kind of series that a word of the description names."""
    return next((kind for kind, (_, w) in _UNWANTED.items() if _mentions(description, w)), None)


def _may_be_anatomical(acquisition: Acquisition, description: str) -> bool:
    named = _described(description)
    after_contrast = acquisition.contrast or _mentions(description, _AFTER_WORDS)
    if named == _T1_WEIGHTED or (_timed(acquisition) == _T1_WEIGHTED and after_contrast):
        return True
    return bool(named) and described_as(description) == _LOCALISER


def is_derived(acquisition: Acquisition) -> bool:
    return acquisition.image_type[:1] == ("DERIVED",)


def header_evidence(acquisition: Acquisition, description: str) -> dict[MriSequence, float]:
    """Log odds in favour of each sequence that the headers point to; empty if they are silent."""
    odds: defaultdict[MriSequence, float] = defaultdict(float)
    for sequences, weight in (
        (_timed(acquisition), _TIMING_WEIGHT),
        (_described(description), _WORD_WEIGHT),
    ):
        for sequence in sequences:
            odds[sequence] += weight
    # A T2 or FLAIR is often taken after contrast too, so these only count against the other T1.
    if (MriSequence.T1 in odds or not odds) and not _mentions(description, _BOTH_WORDS):
        if _mentions(description, _BEFORE_WORDS):
            odds[MriSequence.T1C] -= _CONTRAST_WORD_WEIGHT
        elif _mentions(description, _AFTER_WORDS):
            odds[MriSequence.T1] -= _CONTRAST_WORD_WEIGHT
        elif acquisition.contrast:
            odds[MriSequence.T1] -= _AGENT_WEIGHT
    return dict(odds)


def _timed(acquisition: Acquisition) -> tuple[MriSequence, ...]:
    if acquisition.echo_ms is None:
        return ()
    if acquisition.echo_ms < 35:
        return _T1_WEIGHTED
    if (acquisition.inversion_ms or 0) > 1400:
        return (MriSequence.FLAIR,)
    if acquisition.echo_ms > 60 and "IR" not in acquisition.scanning_sequence:
        return (MriSequence.T2,)
    return ()


def _described(description: str) -> tuple[MriSequence, ...]:
    if _mentions(description, _T1_WORDS):  # first, since a "T1 FLAIR" is a T1
        return _T1_WEIGHTED
    if _mentions(description, _FLAIR_WORDS):
        return (MriSequence.FLAIR,)
    return (MriSequence.T2,) if _mentions(description, _T2_WORDS) else ()


def _mentions(description: str, pattern: str) -> bool:
    words = " ".join(re.findall(r"[a-z0-9]+", description.lower().replace("t2*", "t2star")))
    return (
        re.search(rf"\b({pattern})\b", re.sub(r"\b(pre|post) (op|surg|rt)\w*", "", words))
        is not None
    )
