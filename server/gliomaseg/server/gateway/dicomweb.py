"""DICOMweb: a client with safe settings, and pulling a study by its UID."""

import re
from collections.abc import Iterator
from email.message import Message
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import requests
from dicomweb_client.web import DICOMwebClient
from pydicom.errors import InvalidDicomError

from gliomaseg.contract import GliomasegError, InvalidInput, Unavailable
from gliomaseg.contract.addresses import is_loopback
from gliomaseg.contract.errors import OverLimit
from gliomaseg.contract.limits import MAX_STUDY_BYTES

# Looser than the standard, as scanners do write components with leading zeros.
UID_PATTERN = re.compile(r"[0-9][0-9.]{0,63}")
_EPILOGUE_BYTES = 4096  # that may follow the closing boundary


def open_client(url: str, token: str | None = None, ca: Path | None = None) -> DICOMwebClient:
    """`url` is the service's root, and may hold `USER:PASSWORD@`, which `base_url` will not."""
    try:
        parts = urlsplit(url)
        host = parts.netloc.rpartition("@")[2]
        root = parts._replace(netloc=host).geturl().rstrip("/")
        session = _Session()
        client = DICOMwebClient(root, session, permissive_uid=True, timeout=(10, 120))
    except ValueError:
        raise InvalidInput("A DICOMweb URL looks like https://HOST/dicom-web.") from None
    client.host = host  # the library would leave the port out of the Host header
    client.set_http_retry_params(retry=False)  # it would repeat even a refused certificate
    session.max_redirects = 0
    session.verify = str(ca) if ca else True
    session.headers["Accept"] = "application/dicom+json"
    session.hooks["response"].extend((_drop_charset, _require_whole))
    if token:
        if not (token.isascii() and token.isprintable()):
            raise InvalidInput("The DICOMweb token must be one line of ASCII text.")
        if parts.scheme != "https" and not is_loopback(parts.hostname or ""):
            raise InvalidInput(f"A token is not sent to {root} in the clear; use https.")
        session.auth = _Bearer(token)
    elif parts.username:
        session.auth = (unquote(parts.username), unquote(parts.password or ""))
    return client


def pull_study(url: str, study_uid: str, folder: Path, token: str | None = None) -> Path:
    """Fetch a study by WADO-RS into `folder`, and give that. A failure leaves no file behind."""
    if not UID_PATTERN.fullmatch(study_uid):
        raise InvalidInput(f"{study_uid!r} is not a Study Instance UID.")
    return fetch_study(open_client(url, token), study_uid, folder)


def fetch_study(client: DICOMwebClient, study_uid: str, folder: Path) -> Path:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    written: list[Path] = []
    try:
        _download(client, study_uid, folder, written)
    except BaseException:
        for path in written:
            path.unlink(missing_ok=True)
        raise
    return folder


def explain(error: requests.RequestException, root: str) -> str:
    """One sentence without the response's body, which may name the patient."""
    if isinstance(error, requests.TooManyRedirects):
        return f"{root} redirects elsewhere; give the final URL."
    if isinstance(error, requests.exceptions.SSLError):
        return f"{root} has no TLS certificate that is trusted here."
    if error.response is None:
        return f"{root} does not answer, or broke off."
    status = error.response.status_code
    hint = "; check the token or password" if status in (401, 403) else ""
    return f"{root} answered with HTTP status {status}{hint}."


def _download(client: DICOMwebClient, study_uid: str, folder: Path, written: list[Path]) -> None:
    root, size = client.base_url, 0
    try:
        for dataset in client.iter_study(study_uid, media_types=(("application/dicom", "*"),)):
            if dataset.get("StudyInstanceUID") != study_uid:
                raise GliomasegError(f"{root} sent another study than the one asked for.")
            path = folder / f"instance-{len(written) + 1:05}.dcm"
            with path.open("xb") as file:
                written.append(path)
                dataset.save_as(file)
                size += file.tell()
            if size > MAX_STUDY_BYTES:
                raise OverLimit(f"The study is over the limit of {MAX_STUDY_BYTES >> 30} GiB.")
    except requests.RequestException as error:
        status = None if error.response is None else error.response.status_code
        if status != HTTPStatus.NOT_FOUND:
            kind = Unavailable if status is None or status >= 500 else GliomasegError
            raise kind(explain(error, root)) from None
    except (ValueError, KeyError, EOFError, InvalidDicomError):
        raise GliomasegError(f"{root} did not answer with DICOM; is it a DICOMweb root?") from None
    if not written:
        raise InvalidInput(f"{root} has no study {study_uid}, or is not a DICOMweb root.")


class _Session(requests.Session):
    def merge_environment_settings(
        self, url: Any, proxies: Any, stream: Any, verify: Any, cert: Any
    ) -> Any:
        """The user's CA wins over the environment's, and a web proxy never sees a study."""
        settings = super().merge_environment_settings(url, proxies, stream, self.verify, cert)
        if not url.startswith("https:"):
            settings["proxies"] = {}
        return settings


class _Bearer(requests.auth.AuthBase):
    """Unlike a plain header, this wins over `.netrc`."""

    def __init__(self, token: str) -> None:
        self._token = token

    def __call__(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {self._token}"
        return request


def _drop_charset(response: requests.Response, **_: Any) -> None:
    """The library reads an answer only if its media type has no parameters."""
    media_type = response.headers.get("Content-Type", "")
    if not media_type.lower().startswith("multipart/"):
        response.headers["Content-Type"] = media_type.partition(";")[0].strip()


def _require_whole(response: requests.Response, **_: Any) -> None:
    """The library takes part of a study, or an answer that stops early, for all of it."""
    if response.status_code == HTTPStatus.PARTIAL_CONTENT:
        raise GliomasegError("The archive has only part of the study to give (HTTP status 206).")
    media_type = Message()
    media_type["Content-Type"] = response.headers.get("Content-Type", "")
    if not (boundary := media_type.get_boundary()):
        return
    closing, read = f"\r\n--{boundary}--".encode(), response.iter_content

    def checked(*arguments: Any, **named: Any) -> Iterator[bytes]:
        tail = b""
        for chunk in read(*arguments, **named):
            tail = tail[-_EPILOGUE_BYTES:] + chunk[-_EPILOGUE_BYTES:]
            yield chunk
        if closing not in tail:
            raise requests.exceptions.ChunkedEncodingError

    response.iter_content = checked  # type: ignore[method-assign]
