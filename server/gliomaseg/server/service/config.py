"""How the service is set up."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

MEGABYTE = 1 << 20
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


@dataclass(frozen=True)
class ServiceConfig:
    host: str
    port: int
    model: Path | None
    tls_cert: Path | None
    tls_key: Path | None
    client_ca: Path | None
    tokens: Path | None
    behind_proxy: bool
    workers: int
    queue: int
    memory_mb: int
    max_upload_mb: int
    stall_seconds: float
    work_seconds: float
    drain_seconds: float
    monitor_host: str
    health_port: int | None
    metrics_port: int | None

    @property
    def upload_budget(self) -> int:
        """Bytes for all uploads together. They count as memory, since /tmp often is."""
        return self.memory_mb * MEGABYTE // 4

    @property
    def worker_budget(self) -> int:
        return self.memory_mb * MEGABYTE - self.upload_budget


def default_memory_mb() -> int:
    """Nine tenths of the container's limit, or of the machine's memory."""
    limits = [psutil.virtual_memory().total]
    for path in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):  # absent, or "max"
            limits.append(int(Path(path).read_text()))
    return int(0.9 * min(limits) / MEGABYTE)
