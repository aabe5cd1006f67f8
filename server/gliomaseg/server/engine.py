"""The pipeline behind the client's interface, for a worker of the service or `Client.local`."""

import errno
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import cast

from gliomaseg.client.errors import GliomasegError, InvalidInput, Unavailable
from gliomaseg.client.request import Json, OnProgress, Request
from gliomaseg.core import errors
from gliomaseg.core.anatomy import MriSequence
from gliomaseg.core.conventions import read_segmentation
from gliomaseg.core.decathlon import find_description
from gliomaseg.core.job import Convention, Job, Output, SourceFile, Stage
from gliomaseg.core.measure import measure
from gliomaseg.core.midline import Midline
from gliomaseg.core.pipeline import Pipeline, score_files


@contextmanager
def _client_errors() -> Iterator[None]:
    try:
        yield
    except errors.InputError as error:
        raise InvalidInput(str(error)) from None
    except errors.GliomasegError as error:
        raise GliomasegError(str(error)) from None
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise Unavailable("The temporary folder has no room for the study.") from None
    except MemoryError:
        raise GliomasegError("The study needs more memory than there is.") from None


class Engine:
    """Loads its model on first need, since scoring and measuring do without."""

    def __init__(self, model_folder: Path | None) -> None:
        self._model_folder = model_folder
        self._loading = threading.Lock()
        self._loaded: Pipeline | None = None

    @_client_errors()
    def warm_up(self) -> None:
        self._pipeline().warm_up()

    @_client_errors()
    def segment(self, request: Request, on_progress: OnProgress) -> dict[str, bytes]:
        def on_stage(stage: Stage) -> None:
            on_progress(stage.value)

        return self._pipeline().run(_job(request), on_stage).files

    @_client_errors()
    def score(self, request: Request) -> Json:
        job, given = _job(request), _given(request)
        scores = score_files(
            given["prediction"], given["reference"], job.labels, find_description(job.files)
        )
        return {region.value: found.model_dump(mode="json") for region, found in scores.items()}

    @_client_errors()
    def measure(self, request: Request) -> Json:
        job = _job(request)
        mask = read_segmentation(_given(request)["mask"], job.labels, find_description(job.files))
        return measure(mask, cast(Midline, request.midline) or None).model_dump(mode="json")

    @_client_errors()
    def model(self) -> Json:
        model = self._pipeline().model
        return {**model.description.model_dump(mode="json"), "hash": model.hash}

    def close(self) -> None:
        self._loaded = None

    def _pipeline(self) -> Pipeline:
        with self._loading:
            if self._loaded is None:
                self._loaded = Pipeline(self._model_folder)
            return self._loaded


def _given(request: Request) -> dict[str, SourceFile]:
    return {role: SourceFile(name, request.files[name]) for role, name in request.roles.items()}


def _job(request: Request) -> Job:
    given, taken = _given(request), set(request.roles.values())
    return Job(
        files=tuple(SourceFile(*file) for file in request.files.items() if file[0] not in taken),
        named={sequence: given[sequence] for sequence in MriSequence if sequence in given},
        series={MriSequence(sequence): number for sequence, number in request.series.items()},
        reference=given.get("reference"),
        mask=given.get("mask"),
        labels=Convention(request.labels) if request.labels else None,
        outputs=frozenset(map(Output, request.outputs)),
    )
