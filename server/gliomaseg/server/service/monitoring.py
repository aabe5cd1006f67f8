"""The log and the metrics. Nothing that a caller sent goes into either."""

import json
import sys
import time
import uuid
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime

from grpc import StatusCode
from prometheus_client import Counter, Gauge, Histogram

_BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300)
CALLS = Counter("gliomaseg_calls", "Calls that have ended.", ["method", "outcome"])
CALL_SECONDS = Histogram("gliomaseg_call_seconds", "Whole calls.", ["method"], buckets=_BUCKETS)
STAGE_SECONDS = Histogram(
    "gliomaseg_stage_seconds", "Stages of successful Segment calls.", ["stage"], buckets=_BUCKETS
)
ADMITTED = Gauge("gliomaseg_calls_in_flight", "Calls admitted and not yet ended.")
QUEUED = Gauge("gliomaseg_queue_length", "Uploaded calls that wait for a worker.")
UPLOAD_BYTES = Gauge("gliomaseg_upload_bytes", "Bytes reserved for the admitted uploads.")
WORKERS_READY = Gauge("gliomaseg_workers_ready", "Workers with a warm model.")
WORKERS_BUSY = Gauge("gliomaseg_workers_busy", "Workers at work on a call.")
WORKER_RESTARTS = Counter("gliomaseg_worker_restarts", "Workers that had to be replaced.")


def log(event: str, **fields: object) -> None:
    """One line of JSON on the standard error stream."""
    now = datetime.now(UTC).isoformat(timespec="milliseconds")
    with suppress(OSError):  # a lost log must not fail a study
        sys.stderr.write(json.dumps({"time": now, "event": event, **fields}) + "\n")
    if event == "worker_ended":
        WORKER_RESTARTS.inc()


@dataclass
class Call:
    method: str
    model: str
    model_hash: str
    caller: str = "unknown"
    request_id: str = field(default_factory=lambda: uuid.uuid4().hex)
    # The pipeline's own times, which also tell apart the stages that run side by side.
    timings: dict[str, float] = field(default_factory=dict)
    _started: float = field(default_factory=time.monotonic)
    _stages: list[tuple[str, float]] = field(default_factory=list)

    def begin(self, stage: str) -> None:
        self._stages.append((stage, time.monotonic()))

    def end(self, outcome: StatusCode, trace: Sequence[str] = ()) -> None:
        """Write the audit line and count the call."""
        now = time.monotonic()
        stages: dict[str, float] = {}
        ends = [*(start for _, start in self._stages[1:]), now]
        for (stage, start), end in zip(self._stages, ends, strict=False):
            stages[stage] = stages.get(stage, 0) + end - start
        stages |= self.timings
        CALLS.labels(self.method, outcome.name).inc()
        CALL_SECONDS.labels(self.method).observe(now - self._started)
        if self.method == "Segment" and outcome is StatusCode.OK:
            for stage, seconds in stages.items():
                STAGE_SECONDS.labels(stage).observe(seconds)
        log(
            "call",
            request_id=self.request_id,
            caller=self.caller,
            method=self.method,
            model=self.model,
            model_hash=self.model_hash,
            outcome=outcome.name,
            seconds=round(now - self._started, 3),
            stages={stage: round(seconds, 3) for stage, seconds in stages.items()},
            **({"trace": trace} if trace else {}),
        )
