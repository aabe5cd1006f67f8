import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from nibabel.affines import apply_affine

from gliomaseg.core.image import Image, averaged, sparse


def ramp(shape, affine):
    """A linear function of position, which sampling and averaging must both keep."""
    return apply_affine(affine, np.moveaxis(np.indices(shape), 0, -1)) @ [1, -2, 3]


@given(
    shape=st.tuples(*[st.integers(2, 20)] * 3),
    spacing=st.tuples(*[st.floats(0.3, 7)] * 3),
    axes=st.permutations([0, 1, 2]),
    reduce=st.sampled_from([averaged, sparse]),
)
def test_values_stay_in_their_place(shape, spacing, axes, reduce):
    affine = np.diag([*spacing, 1.0])[[*axes, 3]]
    affine[:3, 3] = 5, -7, 11
    result = reduce(Image.from_affine(ramp(shape, affine), affine), 4.0)
    assert min(result.grid.shape) >= 2
    np.testing.assert_allclose(result.array, ramp(result.grid.shape, result.grid.affine), atol=1e-3)
