"""Writing a result's files into a folder that may hold earlier results and the user's files."""

import json
import shutil
import tempfile
from collections.abc import Collection, Mapping
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path

from gliomaseg.contract import REPORT, GliomasegError, InvalidInput
from gliomaseg.contract.folders import RESULT_NAME, earlier_results, listed_results
from gliomaseg.contract.names import MASKS
from gliomaseg.contract.report import decode_report

_SLACK_SECONDS = 2  # FAT keeps times no finer


def save_files(
    files: Mapping[str, bytes], out: Path, inputs: Collection[Path], ours: Collection[str] = ()
) -> None:
    """Put these files in place of the earlier results: all of them, or on a failure none.

    Args:
        ours: Files that the caller itself wrote there, though no report lists them. They go too.
    """
    for name in files:
        if not RESULT_NAME.fullmatch(name):
            raise GliomasegError(f"The result has the unsafe file name {name!r}; none was saved.")
    # The next save would remove a file of that name.
    for name in listed_results(files.get(REPORT, b"")) - set(files):
        raise GliomasegError(f"The result's report lists {name}, which it lacks; none was saved.")
    try:
        earlier = earlier_results(out)
        present = [
            name
            for name in sorted({*earlier, *files, *ours})
            if (out / name).is_symlink() or (out / name).exists()
        ]
        _protect([out / name for name in present], inputs)
        for name in present:
            is_known = name in earlier or name in ours or not (out / name).exists()
            if not is_known and (out / name).read_bytes() != files[name]:
                raise InvalidInput(
                    f"{out / name} is not an earlier result, and would be replaced; move it, or "
                    "choose another folder."
                )
        refuse_if_corrected(out, vouched_for=ours)
        out.mkdir(parents=True, exist_ok=True)
        _swap(files, present, out)
    except OSError as error:
        raise GliomasegError(f"The results cannot be saved in {out}: {error.strerror}.") from None


def listed_in(record: Path) -> list[str]:
    """The `files` of a record such as `timeline.json`, whose names all begin like its own."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        names = json.loads(record.read_bytes())["files"]
        return [name for name in names if name.startswith(record.stem) and "/" not in name]
    return []


def refuse_if_corrected(
    out: Path, digests: Mapping[str, str] | None = None, vouched_for: Collection[str] = ()
) -> None:
    """A mask that was changed after we wrote it is the user's work.

    Args:
        digests: SHA-256 by name, where the caller has a record of its own. Else the report's.

    Raises:
        InvalidInput: There is such a mask in `out`.
    """
    listed = earlier_results(out)
    if digests is None and listed:
        with suppress(InvalidInput, KeyError):
            digests = decode_report((out / REPORT).read_bytes(), REPORT)["mask_digests"]
    for name in MASKS:
        path = out / name
        if name in vouched_for or not path.is_file():
            continue
        if digests and name in digests:
            changed = sha256(path.read_bytes()).hexdigest() != digests[name]
        else:  # 0.1.0 recorded none, and wrote its report along with the masks
            changed = name in listed and _modified(path) > _modified(out / REPORT) + _SLACK_SECONDS
        if changed:
            raise InvalidInput(
                f"{path} was changed after it was written; delete it, or move it elsewhere and "
                "give it with --mask, or its folder with --masks."
            )


def _modified(path: Path) -> float:
    return path.stat().st_mtime


def _protect(replaced: list[Path], inputs: Collection[Path]) -> None:
    used = {_identity(path) for path in inputs if path.exists()} if replaced else set()
    for path in replaced:
        if path.is_dir():
            raise InvalidInput(f"{path} is a folder, where a result belongs; choose another place.")
        if path.exists() and _identity(path) in used:
            raise InvalidInput(
                f"{path} is an input, and the results would replace it; save them elsewhere."
            )


def _identity(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_dev, status.st_ino


def _swap(files: Mapping[str, bytes], old: list[str], out: Path) -> None:
    staging = Path(tempfile.mkdtemp(prefix=".saving-", dir=out))
    with ExitStack() as undo:
        undo.callback(shutil.rmtree, staging, ignore_errors=True)

        def move(source: Path, target: Path) -> None:
            target.parent.mkdir(parents=True, exist_ok=True)
            source.replace(target)
            undo.callback(target.replace, source)

        for name, content in files.items():
            (staging / "new" / name).parent.mkdir(parents=True, exist_ok=True)
            (staging / "new" / name).write_bytes(content)
        # The report leaves first and arrives last, so a folder with a report is complete.
        for name in sorted(old, key=lambda name: name != REPORT):
            move(out / name, staging / "old" / name)
        for name in sorted(files, key=lambda name: name == REPORT):
            move(staging / "new" / name, out / name)
        undo.pop_all()
    shutil.rmtree(staging)
    for folder in {(out / name).parent for name in old} - {out}:
        with suppress(OSError):  # it is not empty
            folder.rmdir()
