"""The client's errors. Each message is one sentence meant for the user."""


class GliomasegError(Exception):
    """A failure with a known cause."""


class InvalidInput(GliomasegError):
    """A file or setting cannot be used, so sending it again will not help."""


class Unavailable(GliomasegError):
    """The service is down, full or too slow; the same call may work later."""
