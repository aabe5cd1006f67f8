"""Small synthetic cohorts, and `gliomaseg batch` run on them."""

import csv
import shutil
from dataclasses import replace
from functools import cache

from click.testing import CliRunner

from gliomaseg.client.cli import main
from gliomaseg.core.phantom import make_phantom
from tests.small_model import small_model


@cache
def small_phantom(radius=22):
    return make_phantom(spacing=2, tumour_radius=radius)


def two_sequences(phantom):
    """Half the work, for tests that are not about the sequences."""
    return replace(phantom, images={s: phantom.images[s] for s in ("t1c", "flair")})


def make_cohort(folder, *names):
    first = two_sequences(small_phantom()).save(folder / names[0])
    for name in names[1:]:
        shutil.copytree(first, folder / name)
    return folder


def batch(cohort, out, *flags, status=0):
    """Run it in this process, and give what it printed."""
    if not {"--model", "--server"} & set(flags):
        flags = (*flags, "--model", small_model())
    if not {"--jobs", "--server", "--scheduler"} & set(flags):
        flags = (*flags, "--jobs", 1)  # starting a second worker takes longer than these cohorts
    arguments = ["batch", *map(str, (cohort, "-o", out, *flags))]
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def rows(out, name="cases.csv"):
    with (out / name).open(encoding="utf-8-sig", newline="") as stream:
        found = list(csv.DictReader(stream))
    by_case = {row["case"]: row for row in found}
    assert len(by_case) == len(found)
    return by_case
