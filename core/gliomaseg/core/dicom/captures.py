"""Key images as secondary captures, for a PACS that cannot show a segmentation."""

from collections.abc import Iterator

from PIL import Image as Picture
from PIL import ImageDraw, ImageFont
from pydicom.dataset import Dataset
from pydicom.uid import SecondaryCaptureImageStorage

from gliomaseg.core.dicom.subject import Subject, item
from gliomaseg.core.overlay import key_images
from gliomaseg.core.report import NOTICE

SERIES_NUMBER = 9003
_LINE_HEIGHT = 16
_TEXT = (225, 225, 225)


def make_captures(subject: Subject) -> Iterator[Dataset]:
    caption = None
    for number, picture in enumerate(key_images(subject.findings), 1):
        caption = caption or _caption(subject, picture.width)
        sheet = Picture.new("RGB", (picture.width, picture.height + caption.height))
        sheet.paste(picture)
        sheet.paste(caption, (0, picture.height))
        capture = subject.new_instance(
            SecondaryCaptureImageStorage, "OT", "key images", SERIES_NUMBER, number
        )
        capture.update(
            item(
                ImageType=["DERIVED", "SECONDARY"],
                ConversionType="WSD",
                BodyPartExamined="BRAIN",
                PatientOrientation="",
                BurnedInAnnotation="NO",  # means text that identifies the patient
                ImageComments=NOTICE,
                Rows=sheet.height,
                Columns=sheet.width,
                SamplesPerPixel=3,
                PhotometricInterpretation="RGB",
                PlanarConfiguration=0,
                BitsAllocated=8,
                BitsStored=8,
                HighBit=7,
                PixelRepresentation=0,
            )
        )
        capture.add_new("PixelData", "OB", sheet.tobytes())
        yield capture


def _caption(subject: Subject, width: int) -> Picture.Image:
    """In the pixels, as a picture may be exported without its header."""
    report = subject.report
    lines = [
        (
            f"{region.display_name}: " + ("not assessed" if ml is None else f"{ml:.1f} ml"),
            region.colour,
        )
        for region, ml in report.volumes_ml.items()
    ]
    if not report.tumour_found:
        lines = [("No tumour was found.", _TEXT)]
    lines += [(f"Model {subject.model_name} {report.model.hash[:12]}", _TEXT), (NOTICE, _TEXT)]
    caption = Picture.new("RGB", (width, _LINE_HEIGHT * (len(lines) + 1)))
    draw, font = ImageDraw.Draw(caption), ImageFont.load_default(13)
    for index, (text, colour) in enumerate(lines):
        draw.text((8, _LINE_HEIGHT * (index + 0.5)), text, colour, font)
    return caption
