import re
from pathlib import Path

import pytest

from gliomaseg.server.commands import serve

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", ["Dockerfile", "deploy/kubernetes.yaml", "docs/deployment.md"])
def test_every_variable_is_a_setting(name):
    used = set(re.findall(r"GLIOMASEG_\w+", (ROOT / name).read_text()))
    assert used and used <= {option.envvar for option in serve.params}


def test_every_setting_is_documented():
    page = (ROOT / "docs/deployment.md").read_text()
    assert [option.opts[0] for option in serve.params if f"`{option.opts[0]}" not in page] == []
