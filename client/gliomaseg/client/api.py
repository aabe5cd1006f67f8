"""The client, which has the same methods whether a service or this process does the work."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from gliomaseg.client import extras
from gliomaseg.client.images import ImageLike, as_files, by_sequence
from gliomaseg.client.inputs import PathLike, Study, gather, name_of, read_settings
from gliomaseg.client.result import Result
from gliomaseg.client.timeline import TimelineResult, date_in, files_of, with_defaults
from gliomaseg.contract import (
    Backend,
    InvalidInput,
    Job,
    Json,
    Measurements,
    OnProgress,
    Output,
    Scores,
)
from gliomaseg.contract.course import Course, VisitFacts
from gliomaseg.contract.names import as_text
from gliomaseg.contract.scratch import scratch_folder

if TYPE_CHECKING:
    from gliomaseg.client.correction import Corrector


class Client:
    """Segments, scores and measures. Several threads may share one.

    Any call raises `InvalidInput` for a file or setting that cannot be used, `Unavailable` if the
    service is down, full or too slow, and their base `GliomasegError` for other known failures.

    Example:
        with Client("localhost:50051") as client:  # or Client.local()
            client.segment("study/", outputs=["overlay"]).save("out/")
    """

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

        Args:
            token: The bearer token, if the service needs one.
            ca: The PEM certificates to trust.
            cert, key: This caller's own certificate.
            tls: By default on for any host but loopback, and wherever `ca` or `cert` is given.
            server_name: The name in the service's certificate; by default the first host.
            timeout: Seconds for a call with its retries.
            retry_for: Seconds to wait for a service that is full.
        """
        from gliomaseg.client.channel import Endpoint  # gRPC is slow to import
        from gliomaseg.client.remote import Remote

        endpoint = Endpoint(address, ca, cert, key, tls, server_name)
        self._backend: Backend = Remote(endpoint, token, timeout, retry_for)

    @classmethod
    def local(cls, model: PathLike | None = None) -> Self:
        """Do the work in this process, with a model folder or the shipped model."""
        return cls.using(extras.load_pipeline(None if model is None else Path(model)))

    @classmethod
    def using(cls, backend: Backend) -> Self:
        client = cls.__new__(cls)
        client._backend = backend
        return client

    def segment(
        self,
        study: Study | ImageLike = None,
        *,
        t1: ImageLike = None,
        t1c: ImageLike = None,
        t2: ImageLike = None,
        flair: ImageLike = None,
        series: Mapping[str, str | int] | None = None,
        trust_names: bool = False,
        reference: ImageLike = None,
        mask: ImageLike = None,
        accept_mask: bool = False,
        labels: str | None = None,
        outputs: Iterable[str] = (),
        case: str | None = None,
        feature_settings: PathLike | None = None,
        on_progress: OnProgress = lambda stage: None,
    ) -> Result:
        """Segment one study.

        Any image may be a path, a nibabel or SimpleITK image, or a pair of array and affine.

        Args:
            study: A folder, a zip, a 4D file, a mapping from relative names to files, or one
                from sequences to images.
            t1, t1c, t2, flair: Single images, which win over those in `study`.
            series: DICOM series by number or UID, as in `{"t1c": 5}`.
            trust_names: Each file is what it is named as. Voxels that disagree give only a flag.
            reference: A label map to score against.
            mask: A label map to use in place of the model's. Without scans it is only measured.
            accept_mask: A person has checked `mask`, which settles the flags about it.
            labels: The convention of the label maps, such as "brats2021".
            outputs: Further files to make, such as "overlay", "pdf" or "features".
            case: What the HTML and PDF reports call the study; by default its folder or file.
            feature_settings: A settings file for the features, which it also asks for.
            on_progress: Gets each stage's name, and may raise to cancel the call.

        Example:
            client.segment(t1c="a.nii.gz", flair="b.nii.gz").report["volumes_ml"]
        """
        images = {"t1": t1, "t1c": t1c, "t2": t2, "flair": flair}
        if keyed := by_sequence(study):
            study, images = None, keyed | {k: v for k, v in images.items() if v is not None}
        is_empty = all(given is None for given in (study, mask, *images.values()))
        # An unset shell variable must not stand for the current folder.
        if is_empty or (isinstance(study, str) and not study):
            raise InvalidInput("Give a study, or its files with --t1, --t1c, --t2 and --flair.")
        outputs = [outputs] if isinstance(outputs, str) else list(outputs)
        if case is None and {Output.HTML, Output.PDF}.intersection(outputs):
            case = name_of(study, images.values())
        with as_files(study=study, **images, reference=reference, mask=mask) as paths:
            files, roles = gather(**paths)
            job = Job.of(
                files,
                roles,
                series,
                labels,
                outputs,
                accept_mask=accept_mask,
                trust_names=trust_names,
                case=as_text(case or ""),
                feature_settings=read_settings(feature_settings),
            )
            inputs = tuple(path.absolute() for path in files.values())
            return Result(self._backend.segment(job, on_progress), inputs)

    def score(
        self, prediction: ImageLike, reference: ImageLike, labels: str | None = None
    ) -> dict[str, Scores]:
        """Dice, HD95 and the other scores of a label map, by region.

        Example:
            client.score("out/segmentation.nii.gz", "case_seg.nii.gz")["tumour_core"]["dice"]
        """
        with as_files(mask=prediction, reference=reference) as paths:
            return self._backend.score(Job.of(*gather(None, **paths), labels=labels))

    def measure(
        self, mask: ImageLike, midline: Iterable[float] | None = None, labels: str | None = None
    ) -> Measurements:
        """A label map's volumes and lesions, and their sides given the report's `midline`.

        Example:
            client.measure("corrected.nii.gz", result.report["midline"])["lesions"]
        """
        plane = () if midline is None else midline
        with as_files(mask=mask) as paths:
            job = Job.of(*gather(None, **paths), labels=labels, midline=plane)
            return self._backend.measure(job)

    def timeline(
        self,
        visits: Sequence[Study | Result | tuple[Study | Result, VisitFacts]],
        *,
        radiotherapy_end: str = "",
        untreated: bool = False,
        labels: str | None = None,
        outputs: Iterable[str] = (),
        case: str = "",
        notes: Iterable[str] = (),
        on_progress: OnProgress = lambda stage: None,
    ) -> TimelineResult:
        """Follow one patient's lesions over time, and judge each visit's imaging response.

        Args:
            visits: Studies, results, their folders or label maps, each alone or with its facts.
                Oldest first, unless all have dates.
            radiotherapy_end: Its last day, as in "2024-03-31".
            untreated: The patient has had no treatment, so later masks are not flagged for that.
            labels: The convention of the visits that are label maps.
            outputs: "pdf", or nothing.
            case, notes: What the reports call the patient, and sentences to add to them.

        Example:
            client.timeline(["pre/", ("post/", VisitFacts(post_operative=True))]).save("out/")
        """
        pairs = [one if isinstance(one, tuple) else (one, VisitFacts()) for one in visits]
        facts = [with_defaults(known, source) for source, known in pairs]
        course = Course(tuple(facts), radiotherapy_end, untreated, tuple(notes))
        files: dict[str, Path] = {}
        segmented: dict[int, Result] = {}

        def segment(place: int, study: Study) -> Result:
            try:
                result = self.segment(study, outputs=("overlay", "images"), on_progress=on_progress)
            except InvalidInput as error:
                raise type(error)(f"{facts[place - 1].name or place}: {error}") from None
            return segmented.setdefault(place, result)

        with scratch_folder("timeline") as scratch:
            for place, (source, _) in enumerate(pairs, 1):
                own, is_dated = files_of(source, partial(segment, place), scratch / str(place))
                files |= {f"{place}/{name}": path for name, path in own.items()}
                if not (is_dated or facts[place - 1].date):
                    facts[place - 1] = replace(
                        facts[place - 1], date=date_in(facts[place - 1].name)
                    )
            on_progress("following")
            outputs = [outputs] if isinstance(outputs, str) else outputs
            job = Job.of(files, {}, labels=labels, outputs=outputs, case=as_text(case))
            job = replace(job, course=replace(course, visits=tuple(facts)))
            return TimelineResult(self._backend.timeline(job), segmented)

    def corrector(self, result: Result) -> "Corrector":
        """For correcting the mask of a result that was made with `outputs=["guide"]`.

        Example:
            mask, _ = result.array()
            proposal = client.corrector(result).propose(mask, "core", [(32, 14, 12)])
            mask = proposal.applied(mask, strength=0.5)
        """
        from gliomaseg.client.correction import Corrector  # loads numpy

        return Corrector(self._backend, result)

    def model(self) -> Json:
        """The model's description, with its "id" and "hash"."""
        return self._backend.describe_model()

    def close(self) -> None:
        self._backend.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


@dataclass(frozen=True)
class Connector:
    """Gives a new Client on each call. It can be sent to another process."""

    server: str | None = None
    model: Path | None = None
    settings: dict[str, Any] = field(default_factory=dict, repr=False)  # holds the token

    def __call__(self) -> Client:
        return Client(self.server, **self.settings) if self.server else Client.local(self.model)
