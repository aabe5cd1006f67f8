"""Telling a stripped image's brain from its constant background."""

from collections import Counter

from gliomaseg.core.image import Mask, Volume


def foreground(array: Volume) -> Mask:
    """Voxels that differ from the background, which scaling may have moved away from zero."""
    corners = array[tuple(slice(None, None, max(size - 1, 1)) for size in array.shape)]
    background = Counter(corners.flat).most_common(1)[0][0]
    return array != background  # type: ignore[no-any-return]
