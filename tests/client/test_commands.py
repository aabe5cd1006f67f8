import pickle

import click
import pytest
from click.testing import CliRunner

from gliomaseg.client.cli import connection_options, main
from gliomaseg.client.cli.terminal import show_report


def connect_for(*arguments, **environment):
    found = []
    command = click.command()(connection_options(lambda connect: found.append(connect)))
    run = CliRunner().invoke(command, list(map(str, arguments)), env=environment)
    return found[0] if found else run.output


def test_a_flag_wins_over_the_environment():
    assert connect_for("--server", "a:1", GLIOMASEG_MODEL="m").model is None
    assert connect_for("--model", "m", GLIOMASEG_SERVER="a:1").server is None
    assert "--server or --model" in connect_for("--server", "a:1", "--model", "m")


def test_the_token_travels_with_connect_but_is_not_shown(tmp_path):
    (tmp_path / "token").write_text("secret pacs\r\n", "utf-8-sig")
    for connect in (
        connect_for("--token-file", tmp_path / "token", GLIOMASEG_TOKEN="other"),
        connect_for(GLIOMASEG_TOKEN="secret"),
    ):
        assert pickle.loads(pickle.dumps(connect)).settings["token"] == "secret"
        assert connect.settings["tls"] is None
        assert "secret" not in repr(connect)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "Give a study"),
        (("",), "Give a study"),
        (("absent",), "absent cannot be read"),
        ((".", "--series", "t3=1"), "as in t1c=5"),
        ((".", "--series", "t2=1", "--series", "t2=2"), "once"),
        (("--dicomweb", "no-url"), "needs a Study Instance UID"),
    ],
)
def test_wrong_arguments_are_explained(tmp_path, arguments, cause):
    run = CliRunner().invoke(main, ["segment", *arguments, "-o", str(tmp_path / "out")])
    assert run.exit_code in (1, 2) and cause in run.stderr
    assert not list(tmp_path.iterdir())


def test_the_summary_keeps_absent_apart_from_zero_and_shows_doubts(capsys, tmp_path):
    report = {
        "sequences": {"t2": {"source": "[bold]t2.nii"}},
        "volumes_ml": {"whole_tumour": 12.345, "tumour_core": 0.0, "enhancing_tumour": None},
        "confidence": {"whole_tumour": 0.61, "tumour_core": 0.5},
        "scores": {"whole_tumour": {"dice": 0.8, "hd95_mm": 3.0}},
        "needs_review": True,
        "warnings": ["The study has no T1c."],
        "notice": "For research use only.",
    }
    show_report(report, tmp_path)
    lines = {" ".join(line.split()) for line in capsys.readouterr().out.splitlines()}
    assert lines >= {
        "t2 [bold]t2.nii",
        "Whole tumour 12.35 0.61 0.800 3.0",
        "Tumour core 0.00 0.50",
        "Enhancing tumour not assessed",
        "Needs review: this mask is in doubt.",
        "Warning: The study has no T1c.",
    }
