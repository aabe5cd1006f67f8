"""The gateway's metrics. Nothing that a sender chose goes into a label."""

from typing import Any

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

REGISTRY = CollectorRegistry()
ProcessCollector(registry=REGISTRY)
_OURS: dict[str, Any] = {"namespace": "gliomaseg_gateway", "registry": REGISTRY}

INSTANCES = Counter("instances", "Objects offered, by the status given.", ["status"], **_OURS)
JOBS = Gauge("jobs", "Listed jobs.", ["state"], **_OURS)
JOBS_ENDED = Counter("jobs_ended", "Jobs that have ended.", ["state", "code"], **_OURS)
WAITING_SECONDS = Gauge("waiting_seconds", "The age of the oldest unfinished job.", **_OURS)
SEGMENT_SECONDS = Histogram(
    "segment_seconds", "Attempts to segment.", buckets=(1, 2.5, 5, 10, 30, 60, 120, 300), **_OURS
)
DESTINATION_UP = Gauge("destination_up", "It answered when last tried.", ["destination"], **_OURS)
FREE_BYTES = Gauge("free_bytes", "Room for images in the spool.", **_OURS)
