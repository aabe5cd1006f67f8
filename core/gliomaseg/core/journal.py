"""What happened to a study on its way through the pipeline."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain

from gliomaseg.contract import OnProgress, Remark, Stage
from gliomaseg.contract.report import LeftOut, SeriesName
from gliomaseg.core import Done, Item, in_threads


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

    def side_by_side(
        self, stage: Stage, work: Callable[[Item, "Journal"], Done], items: Iterable[Item]
    ) -> list[Done]:
        """`in_threads`, for work that times its own stages. They share the time that passes.

        `stage` is announced first and any others afterwards, so that no other thread calls back.
        """
        if tasks := [(item, Journal()) for item in items]:
            self.on_progress(stage.value)
        start = time.perf_counter()
        done = in_threads(lambda task: work(*task), tasks)
        passed, spent = time.perf_counter() - start, defaultdict[str, float](float)
        for own, seconds in chain(*(journal.seconds.items() for _, journal in tasks)):
            spent[own] += seconds
        for own, seconds in spent.items():
            self.seconds[own] = self.seconds.get(own, 0.0) + passed * seconds / sum(spent.values())
            if own != stage:
                self.on_progress(str(own))
        return done

    def leave_out(self, source: str, reason: str) -> None:
        self.left_out.append(LeftOut(source=source, reason=reason))
        self.steps.append(f"Left out {source}: {reason}.")
