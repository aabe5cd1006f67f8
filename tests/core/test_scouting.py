"""Where the network looks, with a stand-in for it that marks whatever is bright."""

import numpy as np
from einops import rearrange
from hypothesis import given
from hypothesis import strategies as st

from gliomaseg.core.model import Architecture
from gliomaseg.core.model.logits import tumour_logits

SHAPE = (96, 128, 112)
cubes = st.tuples(*(st.integers(0, side - 12) for side in SHAPE), st.integers(3, 12))


class MarksTheBright:
    name = "stand-in"

    def __init__(self, scout_sees=0.0):
        self.scout_sees, self.voxels = scout_sees, []

    def __call__(self, channels):
        assert channels.flags.c_contiguous and not any(side % 16 for side in channels.shape[1:])
        self.voxels.append(channels[0].size)
        bright = channels[0] > (self.scout_sees if len(self.voxels) == 1 else 0)
        folded = rearrange(bright, "(d a) (h b) (w c) -> (a b c) d h w", a=2, b=2, c=2)
        return np.tile(np.where(folded, np.float32(9), np.float32(-9)), (3, 1, 1, 1))


def brain_with(*cubes):
    channels = np.zeros((4, *SHAPE), np.float32)
    for *corner, side in cubes:
        channels[:, *(slice(start, start + side) for start in corner)] = 1
    return channels


def marked(runtime, channels):
    logits, box, _ = tumour_logits(runtime, channels, Architecture(scouts=True))
    mask = np.zeros(SHAPE, bool)
    mask[box] = logits[0] > 0
    return mask


@given(st.lists(cubes, max_size=4))
def test_every_lesion_is_drawn_where_it_lies(lesions):
    channels = brain_with(*lesions)
    assert np.array_equal(marked(MarksTheBright(), channels), channels[0] > 0)


def test_a_small_tumour_takes_a_fraction_of_the_work():
    marked(runtime := MarksTheBright(), brain_with((40, 40, 40, 12)))
    assert sum(runtime.voxels) < 0.3 * np.prod(SHAPE)


def test_what_the_scout_misses_altogether_is_found_by_a_full_pass():
    channels = brain_with((40, 40, 40, 12))
    assert np.array_equal(marked(MarksTheBright(scout_sees=2), channels), channels[0] > 0)


def test_a_tumour_is_followed_beyond_what_the_scout_saw():
    channels = 3 * brain_with((40, 10, 40, 12))
    channels[:, 44:48, 22:110, 44:48] = 1
    assert np.array_equal(marked(MarksTheBright(scout_sees=2), channels), channels[0] > 0)
