"""A small picture that tells a PACS's reader why a study has no result."""

import textwrap

from PIL import Image as Picture
from pydicom.dataset import Dataset
from pydicom.uid import SecondaryCaptureImageStorage

from gliomaseg.contract import NOTICE
from gliomaseg.core.read.dicom.instance import Instance
from gliomaseg.core.write.dicom.captures import add_picture
from gliomaseg.core.write.dicom.elements import plain
from gliomaseg.core.write.dicom.identity import own_series
from gliomaseg.core.write.drawing import write_text

NOTICE_SERIES = 9007
_WIDTH, _LETTERS_A_LINE, _LINE_HEIGHT = 480, 56, 21


def make_notice(source: Instance, code: str, reason: str, lacking: str = "result") -> Dataset:
    """For the study of `source`. The same study and code give the same UIDs."""
    paragraphs = (
        f"gliomaseg gave no {lacking} for this study. That does not mean that it is normal.",
        plain(reason, 600),
        f"Any later {lacking} replaces this notice. {NOTICE}",
    )
    text = "\n\n".join(textwrap.fill(paragraph, _LETTERS_A_LINE) for paragraph in paragraphs)
    picture = Picture.new("RGB", (_WIDTH, _LINE_HEIGHT * (text.count("\n") + 2)))
    write_text(picture, (12, 12), text)
    title = f"gliomaseg: no {lacking} ({code.replace('_', ' ')})"
    notice = own_series(source, SecondaryCaptureImageStorage, "OT", NOTICE_SERIES, title, [title])
    notice.ImageComments = plain(reason, 1024)
    add_picture(notice, picture)
    return notice
