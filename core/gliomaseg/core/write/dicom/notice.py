"""A small picture that tells a PACS's reader why a study has no result."""

import textwrap
from datetime import datetime

from PIL import Image as Picture
from pydicom.dataset import Dataset
from pydicom.uid import SecondaryCaptureImageStorage

from gliomaseg.contract import NOTICE
from gliomaseg.core.read.dicom.instance import Instance
from gliomaseg.core.write.dicom.captures import add_picture
from gliomaseg.core.write.dicom.elements import derived_uid, item, plain
from gliomaseg.core.write.dicom.identity import new_instance, patient_and_study
from gliomaseg.core.write.overlay import write_text

SERIES_NUMBER = 9007
_WIDTH, _LETTERS_A_LINE, _LINE_HEIGHT = 480, 56, 21


def make_notice(source: Instance, code: str, reason: str) -> Dataset:
    """For the study of `source`. The same study and code give the same UIDs."""
    paragraphs = (
        "gliomaseg gave no result for this study. That does not mean that there is no tumour.",
        plain(reason, 600),
        f"Any later result replaces this notice. {NOTICE}",
    )
    text = "\n\n".join(textwrap.fill(paragraph, _LETTERS_A_LINE) for paragraph in paragraphs)
    picture = Picture.new("RGB", (_WIDTH, _LINE_HEIGHT * (text.count("\n") + 2)))
    write_text(picture, (12, 12), text)
    identity = patient_and_study(source, source.file.name)
    notice = new_instance(identity, SecondaryCaptureImageStorage, "OT", datetime.now())
    notice.update(
        item(
            SOPInstanceUID=derived_uid(identity.StudyInstanceUID, "notice", code),
            InstanceNumber=1,
            SeriesInstanceUID=derived_uid(identity.StudyInstanceUID, "notice series", code),
            SeriesNumber=SERIES_NUMBER,
            SeriesDescription=plain(f"gliomaseg: no result ({code.replace('_', ' ')})"),
            ImageComments=plain(reason, 1024),
        )
    )
    add_picture(notice, picture)
    return notice
