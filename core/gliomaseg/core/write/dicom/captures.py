"""Key images as secondary captures, for a PACS that cannot show a segmentation."""

from collections.abc import Iterator

from PIL import Image as Picture
from PIL import ImageDraw, ImageFont
from pydicom.dataset import Dataset
from pydicom.uid import SecondaryCaptureImageStorage

from gliomaseg.contract import NOTICE, Region
from gliomaseg.contract.report import volume_text
from gliomaseg.core.write.dicom.derivation import GIVEN_MASK, Derivation
from gliomaseg.core.write.dicom.elements import item
from gliomaseg.core.write.overlay import key_images

SERIES_NUMBER = 9003
_LINE_HEIGHT = 16
_TEXT = (225, 225, 225)


def make_captures(derivation: Derivation) -> Iterator[Dataset]:
    caption = None
    for number, picture in enumerate(key_images(derivation.findings), 1):
        caption = caption or _caption(derivation, picture.width)
        sheet = Picture.new("RGB", (picture.width, picture.height + caption.height))
        sheet.paste(picture)
        sheet.paste(caption, (0, picture.height))
        capture = derivation.new_instance(
            SecondaryCaptureImageStorage, "OT", "key images", SERIES_NUMBER, number
        )
        capture.update(
            item(
                ImageType=["DERIVED", "SECONDARY"],
                ConversionType="WSD",
                BodyPartExamined="BRAIN",
                PatientOrientation="",
                BurnedInAnnotation="NO",  # means text that identifies the patient
                ImageComments=derivation.comments,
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


def _caption(derivation: Derivation, width: int) -> Picture.Image:
    """In the pixels, as a picture may be exported without its header."""
    report = derivation.report
    lines = [(f"{r.display_name}: {volume_text(report, r, 1, 'ml')}", r.colour) for r in Region]
    if not report["tumour_found"]:
        lines = [("No tumour was found.", _TEXT)]
    model = derivation.model
    author = f"Model {model['id']} {model['hash'][:12]}" if model else GIVEN_MASK
    lines += [(author, _TEXT), (NOTICE, _TEXT)]
    caption = Picture.new("RGB", (width, _LINE_HEIGHT * (len(lines) + 1)))
    draw, font = ImageDraw.Draw(caption), ImageFont.load_default(13)
    for index, (text, colour) in enumerate(lines):
        draw.text((8, _LINE_HEIGHT * (index + 0.5)), text, colour, font)
    return caption
