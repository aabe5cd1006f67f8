"""`gliomaseg import-model`. It imports its work late, so that help is quick."""

import shlex
import tempfile
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from gliomaseg.client.cli import show_left_out
from gliomaseg.contract import InvalidInput, MriSequence, Population, Tissue
from gliomaseg.contract.names import printable

if TYPE_CHECKING:
    from gliomaseg.core.cases import Case
    from gliomaseg.core.model import Model

Command = TypeVar("Command", bound=Callable[..., Any])


def _listed(name: str, kind: type[StrEnum] | None, text: str) -> Callable[[Command], Command]:
    def parse(context: click.Context, option: click.Parameter, value: str) -> tuple[Any, ...]:
        words = value.replace(",", " ").split()
        if not kind:
            return tuple(words)
        choice = click.Choice([member.value for member in kind], case_sensitive=False)
        return tuple(kind(choice.convert(word, option, context)) for word in words)

    return click.option(name, default="", callback=parse, metavar="LIST", help=text)


@click.command("import-model")
@click.argument("source")
@click.option("-o", "--out", required=True, type=click.Path(path_type=Path), help="A new folder.")
@click.option("--configuration", metavar="NAME", help="Which model, if SOURCE holds several.")
@_listed("--folds", None, "nnU-Net's folds, such as 0,1 or all; by default each numbered one.")
@click.option("--mirror", is_flag=True, help="Mirror as nnU-Net does, in up to 8 times the time.")
@click.option(
    "--int8",
    "cases",
    metavar="CASES",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Try int8 on these studies, and keep it if the masks agree.",
)
@_listed("--sequences", MriSequence, "The input channels, such as t1c,t1,t2,flair.")
@_listed("--outputs", Tissue, "The output channels, such as core,tumour,enhancing.")
@click.option("--axes", metavar="CODES", help="Where its training files' axes ran, such as LPS.")
@click.option("--space", type=click.Choice(["brats", "own"]), help="The pose that it learnt from.")
@_listed("--learnt-from", Population, "children or treated, whose studies it then does not flag.")
@click.option("--licence", help="For reports, if the files do not state it.")
def import_model(source: str, out: Path, cases: Path | None, **answers: Any) -> None:
    """Make a model folder of an nnU-Net v2 result, a MONAI bundle or an ONNX file.

    SOURCE is a folder, a zip, an .onnx file, or a bundle's OWNER/NAME on the Hugging Face hub.
    """
    from gliomaseg.training.importing import conversion
    from gliomaseg.training.importing.source import Answers

    if out.exists() and (out.is_file() or any(out.iterdir())):
        raise InvalidInput(f"{out} exists; choose a new folder.")
    studies = _studies(cases) if cases else None
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".importing-", dir=out.parent) as partial:
        model = conversion.import_model(source, Path(partial, "float"), Answers(**answers))
        _describe(model)
        if studies:
            model = _in_int8_if_it_agrees(model, studies, Path(partial, "int8"))
        model.folder.replace(out)
    click.echo(f"Use it with: --model {shlex.quote(str(out))}")


def _studies(folder: Path) -> list["Case"]:
    from gliomaseg.core.cases import find_cases
    from gliomaseg.training.importing.quantisation import FEWEST_CASES

    if len(cases := find_cases(folder, on_left_out=show_left_out)) < FEWEST_CASES:
        raise InvalidInput(f"--int8 needs {FEWEST_CASES} studies, and {folder} has {len(cases)}.")
    return cases


def _in_int8_if_it_agrees(model: "Model", cases: list["Case"], folder: Path) -> "Model":
    from gliomaseg.training.importing.quantisation import LEAST_AGREEMENT, try_int8

    trial = try_int8(model, cases, folder)
    dice = ", ".join(f"{r.display_name.lower()} {d:.3f}" for r, d in trial.agreement.items())
    verdict = "is kept" if trial.agrees else f"is not kept, since each needs {LEAST_AGREEMENT}"
    click.echo(f"Mean Dice between int8 and the original: {dice}. int8 {verdict}.")
    return trial.model if trial.agrees else model


def _describe(model: "Model") -> None:
    description, imported = model.description, model.description.imported
    assert imported
    sections = {
        "Source": imported.source,
        "Licence": imported.licence,
        "Sequences": ", ".join(sequence.display_name for sequence in description.sequences),
        "Outputs": f"{', '.join(imported.outputs.tissues)} ({imported.outputs.activation})",
        "Preparation": str(description.preparation).replace("'", ""),
        "Windows": str(imported.windows).replace("'", ""),
    }
    for name, text in sections.items():
        click.echo(printable(f"{name:<12} {text}"))
