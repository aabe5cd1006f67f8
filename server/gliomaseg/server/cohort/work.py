"""Segmenting cases: one, the same here and on a Dask worker, and several side by side."""

import json
from collections.abc import Generator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias

from gliomaseg.client import Client, Result
from gliomaseg.contract import GliomasegError, InvalidInput
from gliomaseg.contract.errors import as_known
from gliomaseg.contract.names import FEATURES_JSON
from gliomaseg.core.features import settings_record
from gliomaseg.server.cohort.entry import Entry


@dataclass(frozen=True)
class CohortConfig:
    """What every case of a run shares."""

    model_hash: str
    outputs: tuple[str, ...]
    settings_file: Path | None = None  # of the features
    settings: str = ""  # its text when the run began
    # As this release has them, which a worker's or a service's must match.
    features: dict[str, object] = field(default_factory=settings_record)


@dataclass(frozen=True)
class Segmented:
    result: Result
    warnings: list[str] = field(default_factory=list)  # our own, beside the report's


Attempt: TypeAlias = Segmented | GliomasegError


def attempt(client: Client, entry: Entry, config: CohortConfig) -> Attempt:
    """Segment a case. It writes nothing, so running it twice does no harm."""

    def segment(**found: Path) -> Result:
        roles: dict[str, Any] = {**entry.roles, **found}
        result = client.segment(
            entry.study,
            series=entry.series,
            labels=entry.labels,
            accept_mask=entry.accept_mask,
            trust_names=entry.trust_names,
            outputs=config.outputs,
            case=entry.name,
            feature_settings=config.settings_file,
            **roles,
        )
        if result.report["model"]["hash"] != config.model_hash:
            raise GliomasegError("Another model answered than the one that the run began with.")
        features = result.files.get(FEATURES_JSON)
        if features and json.loads(features)["settings"] != config.features:
            raise GliomasegError(
                "The features came with other settings than the run began with; if their file has "
                "not changed, update the gliomaseg that made them."
            )
        return result

    try:
        if not entry.found_references:
            return Segmented(segment())
        reference, *others = entry.found_references
        if others:
            cause = f"both {reference.name} and {others[0].name} could be the reference."
        else:
            try:
                return Segmented(segment(reference=reference))
            except InvalidInput as error:
                cause = str(error)  # if the scans are at fault, the next call says so again
        return Segmented(segment(), [f"Not scored: {cause}"])
    except Exception as error:  # a fault that one case meets must not cost the others
        return as_known(error)


def run_in_threads(
    client: Client, entries: Sequence[Entry], config: CohortConfig, jobs: int
) -> Generator[tuple[Entry, Attempt], None, None]:
    """Each case as it ends. Few results are in memory. Closing the client stops the work."""
    waiting = iter(entries)
    running: dict[Future[Attempt], Entry] = {}
    pool = ThreadPoolExecutor(jobs)
    try:
        while True:
            for entry in islice(waiting, 2 * jobs - len(running)):
                running[pool.submit(attempt, client, entry, config)] = entry
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
