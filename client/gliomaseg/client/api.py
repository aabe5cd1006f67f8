"""The client, which has the same methods whether a service or this process does the work."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Self

from gliomaseg.client.errors import InvalidInput
from gliomaseg.client.extras import import_server_module
from gliomaseg.client.inputs import PathLike, Study, gather
from gliomaseg.client.request import Backend, Json, OnProgress, Request
from gliomaseg.client.result import Result


class Client:
    """Segments, scores and measures. Several threads may share one."""

    def __init__(
        self,
        address: str = "localhost:50051",
        *,
        token: str | None = None,
        ca: PathLike | None = None,
        cert: PathLike | None = None,
        key: PathLike | None = None,
        tls: bool | None = None,
        server_name: str | None = None,
        timeout: float | None = None,
        retry_for: float = 300,
    ) -> None:
        """Use the service at `host:port`, or balance over `host:port,host:port,...`.

        TLS is on for any host but loopback, and wherever `ca` (the PEM certificates to trust) or
        `cert` and `key` (this caller's own) are given; `tls` overrides that. `server_name` is the
        name in the service's certificate, by default the first host. `timeout` bounds a call with
        its retries, and `retry_for` the wait for a full service, both in seconds.
        """
        from gliomaseg.client.channel import Endpoint  # gRPC is slow to import
        from gliomaseg.client.remote import Remote

        endpoint = Endpoint(address, ca, cert, key, tls, server_name)
        self._backend: Backend = Remote(endpoint, token, timeout, retry_for)

    @classmethod
    def local(cls, model: PathLike | None = None) -> Self:
        """Do the work in this process, with a model folder or the shipped model."""
        engine = import_server_module("engine", "Working without --server")
        client = cls.__new__(cls)
        client._backend = engine.Engine(None if model is None else Path(model))
        return client

    def segment(
        self,
        study: Study | None = None,
        *,
        t1: PathLike | None = None,
        t1c: PathLike | None = None,
        t2: PathLike | None = None,
        flair: PathLike | None = None,
        series: Mapping[str, str | int] | None = None,
        reference: PathLike | None = None,
        mask: PathLike | None = None,
        labels: str | None = None,
        outputs: Iterable[str] = (),
        on_progress: OnProgress = lambda stage: None,
    ) -> Result:
        """Segment a folder, a zip, a 4D file, or a mapping from relative names to files.

        `t1` to `flair` name single image files, and `series` chooses DICOM series by number or
        UID, as in `{"t1c": 5}`. `reference` is scored against; `mask` is used instead of the
        model's; `labels` is their convention. `on_progress` gets each stage's name, and may
        raise to cancel the call.
        """
        # An unset shell variable must not stand for the current folder.
        if study == "" or all(given is None for given in (study, t1, t1c, t2, flair)):
            raise InvalidInput("Give a study, or its files with --t1, --t1c, --t2 and --flair.")
        files, roles = gather(
            study, t1=t1, t1c=t1c, t2=t2, flair=flair, reference=reference, mask=mask
        )
        chosen = {str(sequence): str(number) for sequence, number in (series or {}).items()}
        wanted = (outputs,) if isinstance(outputs, str) else tuple(map(str, outputs))
        request = Request(files, roles, chosen, labels, wanted)
        inputs = tuple(path.absolute() for path in files.values())
        return Result(self._backend.segment(request, on_progress), inputs)

    def score(self, prediction: PathLike, reference: PathLike, labels: str | None = None) -> Json:
        """Dice, HD95 and the other scores of a label map, by region."""
        files, roles = gather(None, prediction=prediction, reference=reference)
        return self._backend.score(Request(files, roles, labels=labels))

    def measure(
        self, mask: PathLike, midline: Iterable[float] | None = None, labels: str | None = None
    ) -> Json:
        """A label map's volumes and lesions, and their sides given the report's `midline`."""
        files, roles = gather(None, mask=mask)
        plane = () if midline is None else tuple(midline)
        return self._backend.measure(Request(files, roles, labels=labels, midline=plane))

    def model(self) -> Json:
        """The model's description, with its "id" and "hash"."""
        return self._backend.model()

    def close(self) -> None:
        self._backend.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()
