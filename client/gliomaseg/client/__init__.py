"""The Python client: `with Client("localhost:50051") as client: client.segment("study/")`."""

from gliomaseg.client.api import Client, Connector
from gliomaseg.client.result import Result
from gliomaseg.client.timeline import TimelineResult
from gliomaseg.contract import GliomasegError, InvalidInput, Report, Unavailable
from gliomaseg.contract.course import VisitFacts

__all__ = [
    "Client",
    "Connector",
    "GliomasegError",
    "InvalidInput",
    "Report",
    "Result",
    "TimelineResult",
    "Unavailable",
    "VisitFacts",
]
