"""Writing a result's files into a folder that may hold earlier results and the user's files."""

import shutil
import tempfile
from collections.abc import Collection, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from gliomaseg.contract import REPORT, GliomasegError, InvalidInput
from gliomaseg.contract.folders import RESULT_NAME, earlier_results, listed_results


def save_files(files: Mapping[str, bytes], out: Path, inputs: Collection[Path]) -> None:
    """Put these files in place of the earlier results: all of them, or on a failure none."""
    for name in files:
        if not RESULT_NAME.fullmatch(name):
            raise GliomasegError(f"The result has the unsafe file name {name!r}; none was saved.")
    for name in listed_results(files.get(REPORT, b"")) - set(
        files
    ):  # the next save would remove it
        raise GliomasegError(f"The result's report lists {name}, which it lacks; none was saved.")
    try:
        present = [
            name
            for name in earlier_results(out) | set(files)
            if (out / name).is_symlink() or (out / name).exists()
        ]
        _protect([out / name for name in present], inputs)
        out.mkdir(parents=True, exist_ok=True)
        _swap(files, present, out)
    except OSError as error:
        raise GliomasegError(f"The results cannot be saved in {out}: {error.strerror}.") from None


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
