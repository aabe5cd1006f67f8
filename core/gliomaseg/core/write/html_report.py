"""A one-page report that needs no other file."""

import base64
import io
from importlib.metadata import version
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from PIL.Image import Image as Picture

from gliomaseg.contract import MriSequence, Region
from gliomaseg.contract.report import flag_summary, is_lower_bound
from gliomaseg.core.write.findings import Findings
from gliomaseg.core.write.overlay import key_images

_LESIONS_SHOWN = 5
_FOCI_SHOWN = 2
_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def html_files(findings: Findings) -> dict[str, bytes]:
    page = _TEMPLATES.get_template("report.html").render(
        report=findings.report,
        at_least=is_lower_bound(findings.report),
        flag_summary=flag_summary(findings.report),
        regions=list(Region),
        sequences={sequence.value: sequence.display_name for sequence in MriSequence},
        lesions=findings.report["lesions"][:_LESIONS_SHOWN],
        foci_shown=_FOCI_SHOWN,
        pictures=map(_data_url, key_images(findings)),
        version=version("gliomaseg"),
    )
    return {"report.html": page.encode(errors="backslashreplace")}


def _data_url(picture: Picture) -> str:
    content = io.BytesIO()
    picture.save(content, "JPEG", quality=92, subsampling=0)
    return f"data:image/jpeg;base64,{base64.b64encode(content.getvalue()).decode()}"
