"""What happened to a study on its way through the pipeline."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from gliomaseg.contract import OnProgress, Remark, Stage
from gliomaseg.contract.report import LeftOut, SeriesName


@dataclass
class Journal:
    on_progress: OnProgress = lambda stage: None
    steps: list[str] = field(default_factory=list)
    flags: list[Remark] = field(default_factory=list)
    notes: list[Remark] = field(default_factory=list)
    series: list[SeriesName] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    seconds: dict[str, float] = field(default_factory=dict)

    @contextmanager
    def stage(self, stage: Stage) -> Iterator[None]:
        """Announce and time a stage. Stages may recur, but do not nest."""
        self.on_progress(stage.value)
        start = time.perf_counter()
        yield
        self.seconds[stage] = self.seconds.get(stage, 0.0) + time.perf_counter() - start

    def leave_out(self, source: str, reason: str) -> None:
        self.left_out.append(LeftOut(source=source, reason=reason))
        self.steps.append(f"Left out {source}: {reason}.")
