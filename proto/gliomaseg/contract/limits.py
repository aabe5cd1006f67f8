"""Limits on input, set well above what scanners produce. docs/inputs.md lists them."""

MAX_FILES = 50_000  # in a study, a call or its zips
MAX_STUDY_BYTES = 8 << 30  # expanded from zips, or pulled from an archive
MAX_VOXELS = 160_000_000  # a BraTS volume has 9 million, and 512³ is 134 million
MAX_VOLUMES = 4  # in one file
MAX_EXTENT_MM = 1000.0
MAX_SERIES = 500
MAX_FRAMES = 4096  # in a series that is read; time series have more, and may lie beside it
MAX_JSON_BYTES = 32 << 20  # of a report or a dataset.json
MAX_DISTANCE_MM = 100_000.0  # from the origin; beyond it float32 headers cannot place a voxel
MAX_CASE_LETTERS = 200  # of a case's name, as a report shows it
MAX_VISITS = 100
MAX_SETTINGS_LETTERS = 64 << 10
