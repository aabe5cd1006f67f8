"""What is done for one case, the same in a thread and on a Dask worker."""

import json
import logging
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gliomaseg.client import Client, GliomasegError, InvalidInput, Result
from gliomaseg.client.request import OnProgress
from gliomaseg.core.features import FEATURES_JSON
from gliomaseg.core.features.catalogue import SETTINGS
from gliomaseg.server.cohort.entry import Entry

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Settings:
    """What every case of a run shares."""

    model_hash: str
    outputs: tuple[str, ...]
    features: dict[str, object] = field(default_factory=SETTINGS.copy)


@dataclass(frozen=True)
class Attempt:
    """A result with our own warnings on it, or the cause of a failure."""

    result: Result | None = None
    warnings: list[str] = field(default_factory=list)
    error: str = ""


def attempt(
    client: Client, entry: Entry, settings: Settings, on_progress: OnProgress = lambda stage: None
) -> Attempt:
    """Segment a case. It writes nothing, so running it twice does no harm."""

    def segment(**found: Path) -> Result:
        roles: dict[str, Any] = {**entry.roles, **found}
        result = client.segment(
            entry.study,
            series=entry.series,
            labels=entry.labels,
            outputs=settings.outputs,
            on_progress=on_progress,
            **roles,
        )
        if result.report["model"]["hash"] != settings.model_hash:
            raise GliomasegError("Another model answered than the one that the run began with.")
        features = result.files.get(FEATURES_JSON)
        if features and json.loads(features)["settings"] != settings.features:
            raise GliomasegError(
                "The features came from a gliomaseg with other settings; update it."
            )
        return result

    try:
        if not entry.found_references:
            return Attempt(segment())
        reference, *others = entry.found_references
        if others:
            cause = f"both {reference.name} and {others[0].name} could be the reference."
        else:
            try:
                return Attempt(segment(reference=reference))
            except InvalidInput as error:
                cause = str(error)  # if the scans are at fault, the next call says so again
        return Attempt(segment(), [f"Not scored: {cause}"])
    except GliomasegError as error:
        return Attempt(error=str(error))
    except Exception as error:  # a fault that one case meets must not cost the others
        _log.debug("Case %s failed", entry.name, exc_info=True)
        return Attempt(error=f"An internal error occurred: {error!r}.")
