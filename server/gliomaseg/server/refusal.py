"""How a call fails."""

import traceback

from grpc import StatusCode

from gliomaseg.client.errors import GliomasegError, InvalidInput, Unavailable


class Refusal(Exception):
    """Ends a call with this status. The message goes to the caller, and never to the log."""

    def __init__(self, code: StatusCode, message: str, trace: list[str] | None = None) -> None:
        super().__init__(code, message, trace)
        self.code, self.message, self.trace = code, message, trace

    @classmethod
    def of(cls, error: Exception) -> "Refusal":
        if isinstance(error, Refusal):
            return error
        if isinstance(error, InvalidInput):
            return cls(StatusCode.INVALID_ARGUMENT, str(error))
        if isinstance(error, Unavailable):
            return cls(StatusCode.RESOURCE_EXHAUSTED, str(error))
        if isinstance(error, GliomasegError):
            return cls(StatusCode.ABORTED, str(error))
        # An exception's own text may quote a header or a file name, so only its place is kept.
        frames = traceback.extract_tb(error.__traceback__)
        kind = type(error).__name__
        trace = [*(f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames), kind]
        return cls(StatusCode.INTERNAL, f"The service met a fault of its own ({kind}).", trace)
