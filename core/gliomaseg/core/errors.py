"""Errors whose message is one sentence meant for the user."""


class GliomasegError(Exception):
    """A failure with a known cause, shown without a traceback."""


class InputError(GliomasegError):
    """A file or setting cannot be used; the message names it and the cause."""


class LimitError(InputError):
    """The input is past a documented limit."""


class ModelError(GliomasegError):
    """A model folder is missing, damaged or of an unknown format."""
