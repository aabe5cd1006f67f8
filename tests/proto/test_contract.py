import pickle
import re
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from gliomaseg.contract import FlagCode, GliomasegError, NoteCode
from gliomaseg.contract.errors import MissingSequence
from gliomaseg.v1.statuses import REFUSAL_KEY, to_error, to_status

DOCS = "".join(page.read_text() for page in (Path(__file__).parents[2] / "docs").glob("*.md"))
KINDS = [kind for kind in GliomasegError.kinds() if kind.__module__ == GliomasegError.__module__]


def over_the_wire(error):
    status, message, refusal = to_status(error)
    assert len(re.sub(rb"[^ -~]|%", b"%00", message.encode())) + len(refusal) * 4 / 3 < 7500
    trailer = [(REFUSAL_KEY, refusal)]
    return to_error(
        Mock(code=lambda: status, details=lambda: message, trailing_metadata=lambda: trailer)
    )


@pytest.mark.parametrize("kind", KINDS)
def test_an_error_keeps_its_class_and_fields_between_processes(kind):
    error = kind("A sentence.", sequence="t2")
    error.series = [{"id": "3", "name": "series 3"}]
    for copy in (pickle.loads(pickle.dumps(error)), over_the_wire(error)):
        assert (type(copy), str(copy), vars(copy)) == (kind, str(error), vars(error))


def test_a_long_refusal_fits_the_metadata():
    error = MissingSequence("後" * 5000)
    error.series = [{"id": str(number), "name": "後" * 64} for number in range(500)]
    assert over_the_wire(error).series[:5] == error.series[:5]


def test_every_code_is_documented():
    codes = [*FlagCode, *NoteCode, *(kind.code for kind in KINDS)]
    assert [code for code in codes if f"`{code}`" not in DOCS] == []


def test_the_contract_needs_only_the_standard_library():
    root = Path(sys.modules["gliomaseg.contract"].__file__).parents[2]
    program = (
        f"import sys; sys.path.append({str(root)!r}); import gliomaseg.contract.addresses;"
        "print({name.partition('.')[0] for name in sys.modules} - sys.stdlib_module_names)"
    )
    loaded = subprocess.check_output([sys.executable, "-S", "-c", program], text=True)
    assert set(re.findall(r"\w+", loaded)) == {"__main__", "gliomaseg"}
