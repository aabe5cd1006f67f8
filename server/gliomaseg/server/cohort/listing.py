"""The entries of a cohort, from a tree or a manifest."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path, PurePath

from gliomaseg.contract import (
    IMAGE_SUFFIXES,
    InvalidInput,
    MriSequence,
    is_hidden,
    is_image_name,
    stem,
    walk,
)
from gliomaseg.contract.names import as_text
from gliomaseg.core.cases import Case, find_cases
from gliomaseg.core.cases.layouts import OnLeftOut
from gliomaseg.core.read import is_label_map, is_map, sequence_named
from gliomaseg.server.cohort.entry import Entry
from gliomaseg.server.cohort.manifest import read_manifest
from gliomaseg.server.cohort.store import COHORT_FILES

_MASK_SUFFIXES = (*IMAGE_SUFFIXES, ".seg.nrrd", ".dcm")
_MASK_WORD = re.compile(r"(^|[-_. ])(seg|segmentation|mask|labels?)$", re.IGNORECASE)
_DOCUMENTS = (".csv", ".json", ".md", ".txt", ".pdf", ".xlsx")
_MAX_NAME_BYTES = 240  # file systems allow 255, and a mask's suffix must fit


def list_entries(
    cohort: Path,
    masks: Path | None = None,
    labels: str | None = None,
    accept_mask: bool = False,
    on_left_out: OnLeftOut = lambda path, reason: None,
) -> list[Entry]:
    if cohort.is_dir():
        entries = _masks_alone(cohort) or list(
            map(_entry, find_cases(cohort, test_images=True, on_left_out=on_left_out))
        )
    else:
        entries = read_manifest(cohort)
    _check_names(entries)
    if masks:
        entries = [_with_mask(entry, masks) for entry in entries]
        if not any("mask" in entry.roles for entry in entries):
            name = entries[0].name
            raise InvalidInput(
                f"{masks} holds no mask of these cases, such as {name}/segmentation.nii.gz or "
                f"{name}.nii.gz."
            )
        _account_for(masks, entries, on_left_out)
    return [
        replace(e, labels=e.labels or labels, accept_mask=accept_mask and "mask" in e.roles)
        for e in entries
    ]


def refuse_inputs_in(out: Path, entries: list[Entry]) -> None:
    """Results among the scans would be taken for part of them, or hide them from later runs."""
    inside = out.resolve()
    for entry in entries:
        study = entry.study.values() if isinstance(entry.study, Mapping) else [entry.study]
        scan = next(filter(None, [*study, *map(entry.roles.get, MriSequence)]), None)
        if scan and (scan.parent.resolve() / scan.name).is_relative_to(inside):
            raise InvalidInput(f"{out} holds the input {scan}; give the results their own folder.")


def _masks_alone(root: Path) -> list[Entry]:
    """A case for each file, if the tree holds label maps and nothing else that could be a scan."""
    entries = []
    for folder in walk(root):
        for path in (folder.path / name for name in folder.files):
            if is_image_name(path.name) and is_label_map(path.name):
                name = _MASK_WORD.sub("", stem(path.name))
                inside = path.parent.relative_to(root)
                is_own_folder = inside.name and name in ("", inside.name)
                name = (inside if is_own_folder else inside / (name or stem(path.name))).as_posix()
                entries.append(Entry(as_text(name), roles={"mask": path}))
            elif path.suffix.lower() not in _DOCUMENTS:
                return []
    return entries


def _entry(case: Case) -> Entry:
    return Entry(
        as_text(case.name),
        {file.name: file.path for file in case.files if file not in case.references},
        found_references=tuple(file.path for file in case.references),
    )


def _check_names(entries: list[Entry]) -> None:
    """Each name becomes a folder, perhaps on a disk that ignores letter case."""
    seen: set[str] = set()
    for name in (entry.name for entry in entries):
        path = PurePath(name)
        if (
            path.anchor
            or path.as_posix() != name
            or name == "."
            or is_hidden(name)
            or any(len(part.encode()) > _MAX_NAME_BYTES for part in path.parts)
            or any(character < " " for character in name)
            or path.parts[0].lower() in COHORT_FILES
        ):
            raise InvalidInput(f"The case name {name!r} cannot be a folder's name; change it.")
        if name.casefold() in seen:
            raise InvalidInput(f"Two cases are named {name!r}; give each a name of its own.")
        seen.add(name.casefold())


def _with_mask(entry: Entry, masks: Path) -> Entry:
    folder = masks / entry.name
    found = [masks / f"{entry.name}{suffix}" for suffix in _MASK_SUFFIXES]
    if folder.is_dir():
        found += [
            path
            for path in folder.iterdir()
            if is_image_name(path.name) and is_label_map(path.name) and not is_hidden(path.name)
        ]
    found = sorted(path for path in found if path.exists())
    if len(found) > 1:
        raise InvalidInput(f"Both {found[0]} and {found[1]} could be the mask; keep one there.")
    if not found or "mask" in entry.roles:
        return entry
    others = tuple(path for path in entry.found_references if path.resolve() != found[0].resolve())
    return replace(entry, roles={**entry.roles, "mask": found[0]}, found_references=others)


def _account_for(masks: Path, entries: list[Entry], on_left_out: OnLeftOut) -> None:
    """A misnamed correction must not leave its case with the model's mask."""
    used = {path for e in entries for path in (*e.roles.values(), *e.found_references)}
    settled = {masks / entry.name for entry in entries if "mask" in entry.roles}
    unmasked = [entry.name for entry in entries if "mask" not in entry.roles]
    for path in sorted(masks.rglob("*")):
        name = path.relative_to(masks).as_posix()
        is_scan_or_map = is_map(name) or sequence_named(stem(name))
        if (
            is_image_name(name)
            and not is_hidden(name)
            and (is_label_map(name) or not is_scan_or_map or path.parent == masks)
            and path not in used
            and settled.isdisjoint(path.parents)
        ):
            if unmasked:
                raise InvalidInput(
                    f"{path} is the mask of none of these cases; remove it, or name it after its "
                    f"case, as in {unmasked[0]}.nii.gz."
                )
            on_left_out(path, "it is the mask of none of these cases")
