"""Fetching a study from a DICOMweb archive for the length of one call."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gliomaseg.client.errors import InvalidInput
from gliomaseg.client.extras import import_server_module


@contextmanager
def pulled_study(url: str, study_uid: str | None) -> Iterator[Path]:
    if not study_uid:
        raise InvalidInput("--dicomweb needs a Study Instance UID as STUDY.")
    dicomweb = import_server_module("dicomweb", "--dicomweb")
    with tempfile.TemporaryDirectory(prefix="gliomaseg-") as folder:
        token = os.environ.get("GLIOMASEG_DICOMWEB_TOKEN")
        dicomweb.pull_study(url, study_uid, Path(folder), token=token)
        yield Path(folder)
