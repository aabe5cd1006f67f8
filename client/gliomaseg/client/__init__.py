"""The Python client: `with Client("localhost:50051") as client: client.segment("study/")`."""

from gliomaseg.client.api import Client
from gliomaseg.client.errors import GliomasegError, InvalidInput, Unavailable
from gliomaseg.client.result import Result

__all__ = ["Client", "GliomasegError", "InvalidInput", "Result", "Unavailable"]
