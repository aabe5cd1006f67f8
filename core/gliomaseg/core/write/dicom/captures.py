"""Pictures as secondary captures, for a PACS that cannot show a segmentation."""

import math
import textwrap
from collections.abc import Iterator

import numpy as np
from nibabel.affines import apply_affine
from PIL import Image as Picture
from PIL import ImageDraw, ImageFont
from pydicom.dataset import Dataset
from pydicom.uid import SecondaryCaptureImageStorage

from gliomaseg.contract import NOTICE, Region
from gliomaseg.contract.report import flag_summary, volume_text
from gliomaseg.core.image import LPS_TO_RAS
from gliomaseg.core.write.dicom.derivation import GIVEN_MASK, Derivation
from gliomaseg.core.write.dicom.elements import decimals, encode, item, reference_to_frame
from gliomaseg.core.write.drawing import TEXT_COLOUR, grey, outlined, window_of, write_text
from gliomaseg.core.write.findings import Findings

KEY_IMAGE_SERIES, OVERLAY_SERIES = 9003, 9006
_AROUND_TUMOUR_MM = 10
_LEAST_PIXELS = 400  # a side, so that an outline is thin and the caption fits
_LINE_HEIGHT = 16


def make_captures(derivation: Derivation) -> Iterator[Dataset]:
    caption = None
    for number, picture in enumerate(derivation.findings.key_images, 1):
        caption = caption or _caption(derivation, picture.width)
        sheet = Picture.new("RGB", (picture.width, picture.height + caption.height))
        sheet.paste(picture)
        sheet.paste(caption, (0, picture.height))
        yield _capture(derivation, sheet, "key images", KEY_IMAGE_SERIES, number)


def overlay_series_files(findings: Findings) -> dict[str, bytes]:
    """The source's slices through and around the tumour, as they lie and are numbered there."""
    derivation, labels = Derivation(findings), findings.segmentation.labels
    scan, frames = findings.study.scans[findings.study.anchor].image, derivation.stack.frames
    if not (box := findings.segmentation.box):
        return {}
    margin = round(_AROUND_TUMOUR_MM / scan.grid.spacing[2])
    zoom, window = math.ceil(_LEAST_PIXELS / max(scan.grid.shape[:2])), window_of(scan)
    size = scan.grid.shape[0] * zoom, scan.grid.shape[1] * zoom
    in_lps = LPS_TO_RAS @ scan.grid.affine
    corner = (1 / zoom - 1) / 2  # the first fine pixel's centre, in the source's pixels
    caption = f"{NOTICE} {flag_summary(findings.report)}"
    files, numbers = {}, derivation.stack.numbers
    for index in range(max(box[2].start - margin, 0), min(box[2].stop + margin, len(frames))):
        plain = Picture.fromarray(grey(scan.array[:, :, index].T, window)).resize(size)
        inside = labels.array[:, :, index].T.repeat(zoom, axis=0).repeat(zoom, axis=1)
        picture = outlined(np.asarray(plain), inside, findings.segmentation.regions)
        write_text(picture, (6, 6), textwrap.fill(caption, size[0] // 8))
        capture = _capture(derivation, picture, "overlay", OVERLAY_SERIES, index + 1)
        capture.update(
            item(
                InstanceNumber=numbers[index],
                FrameOfReferenceUID=derivation.frame_of_reference_uid,
                PositionReferenceIndicator="",
                ImagePositionPatient=decimals(apply_affine(in_lps, (corner, corner, index))),
                ImageOrientationPatient=decimals(frames[0].numbers("ImageOrientationPatient")),
                PixelSpacing=decimals(scan.grid.spacing[1::-1] / zoom),
                SliceThickness=decimals(scan.grid.spacing[2:]),
                SourceImageSequence=[reference_to_frame(frames[index])],
            )
        )
        files[f"dicom/overlay_{index + 1:04}.dcm"] = encode(capture)
    return files


def add_picture(capture: Dataset, picture: Picture.Image) -> None:
    """The modules of a secondary capture, for an RGB picture."""
    capture.update(
        item(
            ImageType=["DERIVED", "SECONDARY"],
            ConversionType="WSD",
            BodyPartExamined="BRAIN",
            PatientOrientation="",
            BurnedInAnnotation="NO",  # means text that identifies the patient
            Rows=picture.height,
            Columns=picture.width,
            SamplesPerPixel=3,
            PhotometricInterpretation="RGB",
            PlanarConfiguration=0,
            BitsAllocated=8,
            BitsStored=8,
            HighBit=7,
            PixelRepresentation=0,
        )
    )
    capture.add_new("PixelData", "OB", picture.tobytes())


def _capture(
    derivation: Derivation, picture: Picture.Image, kind: str, series_number: int, number: int
) -> Dataset:
    sop_class = SecondaryCaptureImageStorage
    capture = derivation.new_instance(sop_class, "OT", kind, series_number, number)
    capture.ImageComments = derivation.comments
    add_picture(capture, picture)
    return capture


def _caption(derivation: Derivation, width: int) -> Picture.Image:
    """In the pixels, as a picture may be exported without its header."""
    report = derivation.report
    lines = [(f"{r.display_name}: {volume_text(report, r, 1, 'ml')}", r.colour) for r in Region]
    if not report["tumour_found"]:
        lines = [("No tumour was found.", TEXT_COLOUR)]
    model = derivation.model
    author = f"Model {model['id']} {model['hash'][:12]}" if model else GIVEN_MASK
    lines += [(author, TEXT_COLOUR), (NOTICE, TEXT_COLOUR)]
    caption = Picture.new("RGB", (width, _LINE_HEIGHT * (len(lines) + 1)))
    draw, font = ImageDraw.Draw(caption), ImageFont.load_default(13)
    for index, (text, colour) in enumerate(lines):
        draw.text((8, _LINE_HEIGHT * (index + 0.5)), text, colour, font)
    return caption
