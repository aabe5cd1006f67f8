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
        (("\x1b]0;title\a",), r"\x1b]0;title\x07 cannot be read"),
        (("--t2", "a.nii", "--t2", "b.nii"), "--t2 was given 2 times"),
        (("--t2", __file__, "--accept-mask"), "Only a given mask can be accepted"),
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
        "impression": "Right frontal lesion.",
        "needs_review": True,
        "flags": [{"code": "low_confidence"}],
        "left_out": [{"source": "\x1b[2Ja.txt", "reason": "it is not an image"}],
        "warnings": ["The study has no T1c."],
        "notice": "For research use only.",
    }
    show_report(report, tmp_path)
    lines = {" ".join(line.split()) for line in capsys.readouterr().out.splitlines()}
    assert lines >= {
        "t2 [bold]t2.nii",
        "Right frontal lesion.",
        "Whole tumour 12.35 0.61 0.800 3.0",
        "Tumour core 0.00 0.50",
        "Enhancing tumour not assessed",
        "Needs review: low confidence.",
        r"Left out \x1b[2Ja.txt: it is not an image.",
        "Warning: The study has no T1c.",
    }


def test_a_command_that_cannot_run_on_windows_says_so(monkeypatch):
    monkeypatch.setattr("platform.system", lambda: "Windows")
    run = CliRunner().invoke(main, ["gateway"])
    assert run.exit_code == 1 and "does not run on Windows" in run.stderr
