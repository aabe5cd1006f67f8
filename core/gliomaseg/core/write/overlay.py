"""`overlay.png`."""

import io

from PIL import Image as Picture
from PIL import ImageDraw

from gliomaseg.contract import Region
from gliomaseg.contract.names import OVERLAY
from gliomaseg.contract.report import volume_text
from gliomaseg.core.write.drawing import font, write_text
from gliomaseg.core.write.findings import Findings
from gliomaseg.core.write.key_images import SIZE

_LEGEND_HEIGHT = 30


def overlay_files(findings: Findings) -> dict[str, bytes]:
    """The key images, two a row, above a legend with the volumes."""
    sheet = Picture.new("RGB", (2 * SIZE, 2 * SIZE + _LEGEND_HEIGHT))
    for index, picture in enumerate(findings.key_images):
        sheet.paste(picture, (index % 2 * SIZE, index // 2 * SIZE))
    draw = ImageDraw.Draw(sheet)
    x, y = 10.0, 2 * SIZE + _LEGEND_HEIGHT // 2
    for region in Region:
        text = f"{region.display_name} {volume_text(findings.report, region, 1, 'ml')}"
        draw.rectangle((x, y - 2, x + 12, y + 1), region.colour)
        write_text(sheet, (x + 18, y), text, "lm")
        x += 28 + font().getlength(text)
    write_text(sheet, (2 * SIZE - 10, y), "Research use only", "rm")
    content = io.BytesIO()
    sheet.save(content, "PNG", compress_level=1)
    return {OVERLAY: content.getvalue()}
