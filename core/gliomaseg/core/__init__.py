"""Everything that is done to a study. `pipeline.py` is the way in; see docs/architecture.md."""

import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

# OpenVINO and NNCF report usage over the network unless this package fails to import.
sys.modules["openvino_telemetry"] = None  # type: ignore[assignment]

# One for each sequence, even with fewer cores: three registrations then fill two cores to the end.
_THREADS = 4

Item = TypeVar("Item")
Done = TypeVar("Done")


def in_threads(work: Callable[[Item], Done], items: Iterable[Item]) -> list[Done]:
    """Work on a study's sequences side by side; decoders and numpy release the GIL."""
    with ThreadPoolExecutor(_THREADS) as pool:
        return list(pool.map(work, items))
