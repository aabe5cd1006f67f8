"""The steps that send results and notices, each to the destinations that take its kind."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from io import BytesIO

from pydicom import Dataset, dcmread

from gliomaseg.contract import Output
from gliomaseg.contract.errors import NotBrainMri, as_known
from gliomaseg.core.write.dicom.captures import OVERLAY_SERIES
from gliomaseg.core.write.dicom.elements import encode
from gliomaseg.core.write.dicom.notice import NOTICE_SERIES, make_notice
from gliomaseg.server.gateway.destinations import Declined, Destination, Unreachable
from gliomaseg.server.gateway.jobs import QueuedJob, Reason, State
from gliomaseg.server.gateway.metrics import DESTINATION_UP
from gliomaseg.server.gateway.rules import readable, shows
from gliomaseg.server.gateway.spool import Spool

_log = logging.getLogger(__name__)
_HEAD = ("BRAIN", "HEAD", "SKULL", "HEADNECK")  # of BodyPartExamined's defined terms


class Kind(StrEnum):
    """The kinds of result, in the order they are sent: the report refers to the segments."""

    SEG = "seg"
    SR = "sr"
    RTSTRUCT = "rtstruct"
    PDF = "pdf"
    KEY_IMAGES = "key-images"
    OVERLAY_SERIES = "overlay-series"
    NOTICE = "notice"  # in place of a result or a comparison

    @classmethod
    def of(cls, result: Dataset) -> "Kind":
        kinds = {"SEG": cls.SEG, "SR": cls.SR, "RTSTRUCT": cls.RTSTRUCT, "DOC": cls.PDF}
        pictures = {OVERLAY_SERIES: cls.OVERLAY_SERIES, NOTICE_SERIES: cls.NOTICE}
        return kinds.get(result.Modality) or pictures.get(
            result.get("SeriesNumber", 0), cls.KEY_IMAGES
        )


_ON_REQUEST = {
    Kind.RTSTRUCT: Output.RTSTRUCT,
    Kind.PDF: Output.PDF,
    Kind.OVERLAY_SERIES: Output.OVERLAY_SERIES,
}


@dataclass(frozen=True)
class Route:
    destination: Destination
    kinds: Collection[Kind]


def outputs_for(routes: Sequence[Route]) -> list[Output]:
    return [made for kind, made in _ON_REQUEST.items() if any(kind in r.kinds for r in routes)]


def send_next(spool: Spool, routes: Sequence[Route]) -> bool:
    job = spool.jobs.next_due(State.SENDING)
    if job is None:
        return False
    try:
        unsent = [dcmread(path) for path in spool.unsent_results(job).values()]
        _send(spool, job, routes, [(k, d) for k in Kind for d in unsent if Kind.of(d) == k])
    except Exception as error:
        strike = not isinstance(error, Unreachable)
        spool.jobs.set_back(job, State.SENDING, Reason.of(error), strike=strike)
    else:
        spool.mark_delivered(job)
    return True


def notify_next(spool: Spool, routes: Sequence[Route]) -> bool:
    """Tell the PACS of a brain study that was refused or has failed. The job stays as it ended."""
    job = spool.jobs.next_notice()
    if job is None:
        return False
    images, _ = spool.instances(job.study_uid)
    of_head, source = shows(images, _HEAD), next(readable(images), None)
    is_brain = job.code != NotBrainMri.code if of_head is None else of_head
    try:
        if source and is_brain and not spool.jobs.is_replaced(job):
            notice = dcmread(BytesIO(encode(make_notice(source, job.code, job.reason))))
            _send(spool, job, routes, [(Kind.NOTICE, notice)])
    except Unreachable:
        spool.jobs.postpone_notice(job)
        return True
    except Exception as error:  # it is not tried again, or it would hold up other notices
        _log.warning("job %d has no notice: %s", job.id, as_known(error))
    spool.jobs.settle_notice(job)
    return True


def _send(
    spool: Spool, job: QueuedJob, routes: Sequence[Route], objects: Sequence[tuple[Kind, Dataset]]
) -> None:
    """Give each destination all that it lacks, whatever the others do, and whatever it declines."""
    unreachable: list[str] = []
    declined: set[str] = set()
    for route in routes:
        name = str(route.destination)
        has = spool.deliveries(job, name)
        due = [d for kind, d in objects if kind in route.kinds and d.SOPInstanceUID not in has]
        if not due:
            continue
        try:
            with route.destination.open(due) as store:
                for dataset in due:
                    try:
                        store(dataset)
                        spool.add_delivery(job, name, dataset.SOPInstanceUID)
                    except Declined as error:
                        declined.add(str(error))
            DESTINATION_UP.labels(name).set(1)
        except Unreachable as error:
            DESTINATION_UP.labels(name).set(0)
            unreachable.append(str(error))
    if unreachable or declined:
        raise (Unreachable if unreachable else Declined)(" ".join(unreachable + sorted(declined)))
