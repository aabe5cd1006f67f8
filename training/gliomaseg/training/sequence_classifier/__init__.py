"""Training the classifier that tells T1, T1c, T2 and FLAIR apart by their voxels."""

__all__ = ["fitting"]
