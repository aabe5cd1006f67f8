"""Where a cohort's tumours lie, in MNI space."""

from collections.abc import Sequence

import numpy as np

from gliomaseg.contract import Output, Region, SourceFile
from gliomaseg.contract.names import MNI_SEGMENTATION
from gliomaseg.core.image import Image, region_mask
from gliomaseg.core.read import read_image
from gliomaseg.server.cohort.store import FREQUENCY_MAP, FREQUENCY_PICTURE, Store
from gliomaseg.server.cohort.tables import Summary


def write_frequency_map(store: Store, summaries: Sequence[Summary]) -> None:
    """At each voxel, the share of the done cases whose whole tumour lies there."""
    cases = [one.case for one in summaries if Output.MNI in one.outputs]
    if not cases:
        for name in (FREQUENCY_MAP, FREQUENCY_PICTURE):  # they would describe earlier masks
            (store.out / name).unlink(missing_ok=True)
        return
    # Imported late: the thin install lacks their libraries.
    from gliomaseg.core.write import encode_nifti
    from gliomaseg.core.write.frequency_picture import frequency_picture
    from gliomaseg.core.write.mni import mni_grid

    grid = mni_grid()
    counts = np.zeros(grid.shape, np.float32, order="F")
    for case in cases:
        labels = read_image(SourceFile.at(store.out / case / MNI_SEGMENTATION))
        counts += region_mask(labels.array, Region.WHOLE_TUMOUR)
    shares = Image(counts / len(cases), grid)
    with store.writing(FREQUENCY_MAP) as stream:
        stream.write(encode_nifti(shares, f"gliomaseg share of {len(cases)} cases"))
    with store.writing(FREQUENCY_PICTURE) as stream:
        frequency_picture(shares, len(cases)).save(stream, "PNG")
