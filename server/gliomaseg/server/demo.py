"""`make demo`: start the service, segment a study through it, and show the result."""

import subprocess
import sys
from pathlib import Path

import click

from gliomaseg.core.phantom import make_phantom

_GLIOMASEG = (sys.executable, "-m", "gliomaseg.client")
_FOLDER = Path("demo")


@click.command()
@click.argument("study", required=False, type=click.Path(exists=True, path_type=Path))
def demo(study: Path | None) -> None:
    """Segment STUDY, or a synthetic study, through a service started for the purpose."""
    options = ["-o", str(_FOLDER / "result"), "--html"]
    if study is None:
        study = make_phantom().save(_FOLDER / "synthetic-study")
        options += ["--reference", str(study / "synthetic_truth.nii.gz")]
        click.echo("This study is synthetic: its Dice says nothing about real patients.")
    command = [*_GLIOMASEG, "serve", "--port=0", "--workers=1"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as service:
        assert service.stdout and service.stderr
        try:
            if not (announcement := service.stdout.readline().strip()):
                raise click.ClickException(service.stderr.read())
            click.echo(announcement)
            options += ["--server", announcement.split()[-1]]
            if status := subprocess.call([*_GLIOMASEG, "segment", str(study), *options]):
                sys.exit(status)
        finally:
            service.terminate()
    click.echo(
        f"Open {_FOLDER / 'result' / 'report.html'}, or run: .venv/bin/gliomaseg view {study}"
    )


if __name__ == "__main__":
    demo()
