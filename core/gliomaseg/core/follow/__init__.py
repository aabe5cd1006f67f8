"""One patient over time: from the visits' results to a timeline."""

from gliomaseg.core.follow.report import timeline_files
from gliomaseg.core.follow.timeline import timeline_of
from gliomaseg.core.follow.visits import Visit, read_visits

__all__ = ["Visit", "read_visits", "timeline_files", "timeline_of"]
