"""From a job's files to a study: identifying, stripping, aligning and checking."""

from gliomaseg.core.intake.coverage import edge_flags
from gliomaseg.core.intake.named_scans import read_named_scans
from gliomaseg.core.intake.steps import preview, take_in

__all__ = ["edge_flags", "preview", "read_named_scans", "take_in"]
