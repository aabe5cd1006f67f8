"""What happened to a study on its way through the pipeline."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from gliomaseg.core.job import Stage


@dataclass
class Journal:
    on_stage: Callable[[Stage], None] = lambda stage: None  # may raise to stop the work
    steps: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    seconds: dict[Stage, float] = field(default_factory=dict)

    @contextmanager
    def stage(self, stage: Stage) -> Iterator[None]:
        """Announce and time a stage. Stages may recur, but do not nest."""
        self.on_stage(stage)
        start = time.perf_counter()
        yield
        self.seconds[stage] = self.seconds.get(stage, 0.0) + time.perf_counter() - start
