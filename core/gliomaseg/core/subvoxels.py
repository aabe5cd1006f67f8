"""The network works at 2 mm, and gives eight 1 mm logits a voxel for each region."""

from typing import Any

from einops import rearrange


def unfold_subvoxels(logits: Any) -> Any:
    """(..., region × 8, d, h, w) to (..., region, 2d, 2h, 2w), for arrays and tensors alike."""
    return rearrange(logits, "... (r a b c) d h w -> ... r (d a) (h b) (w c)", a=2, b=2, c=2)
