"""An evaluation as files: JSON, and one self-contained HTML page."""

import base64
import json
from pathlib import Path

from jinja2 import Environment, FileSystemLoader

from gliomaseg.contract import NOTICE
from gliomaseg.training.evaluate.evaluation import Evaluation
from gliomaseg.training.evaluate.figures import case_plots, voxel_curves
from gliomaseg.training.evaluate.tables import tables_of


def write_evaluation(evaluation: Evaluation, folder: Path) -> Path:
    """Gives the page's path."""
    templates = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True)
    templates.filters["png"] = lambda png: f"data:image/png;base64,{base64.b64encode(png).decode()}"
    reports = evaluation.reports | evaluation.tumour_free
    page = templates.get_template("evaluation.html").render(
        evaluation=evaluation,
        models=sorted({report["model"]["id"] for report in reports.values()}),
        notice=NOTICE,
        tables=tables_of(evaluation)[::-1],
        voxel_curves=voxel_curves(evaluation),
        case_plots=case_plots(evaluation),
    )
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "evaluation.json").write_text(json.dumps(evaluation.as_json(), indent=2))
    (folder / "evaluation.html").write_text(page, encoding="utf-8")
    return folder / "evaluation.html"
