"""Everything that is done to a study. `pipeline.py` is the way in; see docs/architecture.md."""

import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

# OpenVINO and NNCF report usage over the network unless this package fails to import.
sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]

Item = TypeVar("Item")
Done = TypeVar("Done")


def usable_cores() -> int:
    """Within a container's quota: more threads would use it up by waiting, and take memory."""
    import loky

    return int(loky.cpu_count())


def in_threads(work: Callable[[Item], Done], items: Iterable[Item]) -> list[Done]:
    """Work on a study's sequences side by side; decoders and numpy release the GIL."""
    with ThreadPoolExecutor(min(4, usable_cores())) as pool:
        return list(pool.map(work, items))
