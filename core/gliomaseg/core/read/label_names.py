"""What the name of a label, a segment or a label map says of its meaning."""

import re

from gliomaseg.contract import CONVENTIONS, Convention, Tissue, stem

# The first that matches counts.
_TISSUE_WORDS = (
    (Tissue.CAVITY, r"\w*cavity|rc|resection"),
    (Tissue.TUMOUR, r"whole (tumou?r|lesion)|wt"),
    (Tissue.OEDEMA, r"o?edema\w*|ed|snfh|flair|t2 \w*(abnormal|hyper)\w*"),
    (Tissue.NECROSIS, r"necro\w*|ncr|netc?|non ?(contrast )?enh\w*|cyst\w*"),
    (Tissue.ENHANCING, r"enh\w*|et"),
    (Tissue.CORE, r"core|tc"),
    (Tissue.TUMOUR, r"tumou?r|glio\w*|gbm|lesion|mass|neoplasm"),
    (
        Tissue.OTHER,
        r"background|brain\w*|cerebrum|skull|body|external|ventricles?|csf|eyes?|lens|chiasm\w*"
        r"|optic\w*|cochlea\w*|hippocamp\w*|(white|gr[ae]y) matter|[cp]tv\d*",
    ),
)
_NAMED_FOR = (
    (r"brats-ped.*", ("brats-ped", "brats2023")),
    (r"brats-gli-\d{5}-1\d\d.*", ("brats2024",)),  # scans after treatment count from 100
    (r"vsd\..*\.ot\.\d+", ("brats2015",)),
    (r".+_seg( \(\d+\))?", ("brats2021",)),
    (r".+-seg( \(\d+\))?", ("brats2023", "brats2024", "brats2021")),
)


def tissue_named(name: str) -> Tissue | None:
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", name).lower()
    words = " ".join(re.findall(r"[a-z0-9]+", spaced))
    return next((t for t, pattern in _TISSUE_WORDS if re.search(rf"\b({pattern})\b", words)), None)


def conventions_named(file_name: str) -> list[Convention]:
    """Those of the collections that name their label maps so."""
    name = stem(file_name).lower()
    named = next((names for pattern, names in _NAMED_FOR if re.fullmatch(pattern, name)), ())
    return [CONVENTIONS[one] for one in named]
