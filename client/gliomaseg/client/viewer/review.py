"""One segmented study under review: its edits, their measurements, and what is saved of it."""

import re
import secrets
from itertools import count
from pathlib import Path

import numpy as np
from nibabel.affines import apply_affine

from gliomaseg.client.api import Client
from gliomaseg.client.correction import Proposal
from gliomaseg.client.result import Result
from gliomaseg.client.reviews import EDITED_MASK, Verdict
from gliomaseg.client.saving import save_files
from gliomaseg.client.timeline import result_folder
from gliomaseg.client.viewer.display import Display
from gliomaseg.client.viewer.earlier import Earlier
from gliomaseg.client.viewer.recovery import Recovery
from gliomaseg.client.viewer.source import Source
from gliomaseg.contract import (
    REPORT,
    SEGMENTATION,
    GliomasegError,
    InvalidInput,
    Json,
    OnProgress,
    Report,
)
from gliomaseg.contract.folders import absolute
from gliomaseg.contract.names import REFERENCE_IMAGE, as_text, study_name
from gliomaseg.contract.report import MASK_FLAGS, encode_report

_REPORT_OUTPUTS = ("html", "overlay")


class Review:
    """Not thread safe; `Workspace.review` holds a lock around each use."""

    def __init__(self, client: Client, source: Source, out: Path, on_progress: OnProgress) -> None:
        assert source.home
        self.id = secrets.token_hex(8)
        self.source = source
        self._client, self._out = client, out
        self._changes = 0
        self.recovery = Recovery(out / "unsaved" / f"{_safe(source.name)}-{self.id}_seg.nii.gz")
        self._study: Json = source.arguments() | {"case": source.name}
        result = client.segment(
            **self._study,
            reference=source.reference,
            labels=source.labels,
            outputs=(*_REPORT_OUTPUTS, "images", "uncertainty", "guide"),
            on_progress=on_progress,
        )
        self.display = Display(result)
        self._corrector = client.corrector(result)
        self._images = {
            f"{sequence}.nii.gz": result.files[f"images/{sequence}.nii.gz"]
            for sequence in result.report["sequences"]
        }
        self.mask = self._saved_mask = self.display.model_mask
        self._accepted = self._saved_accepted = False
        self._edited: Result | None = None
        self._folder: Path | None = None
        self._has_saved_edits = source.saved_in is not None
        (scratch := source.home / self.id).mkdir()
        self._mask_path, self._reference_path = (
            scratch / EDITED_MASK,
            scratch / "reference_seg.nii.gz",
        )
        self._mask_path.write_bytes(result.files[SEGMENTATION])
        self._take_models(result)
        self.report = self._model.report
        self.earlier = None
        if path := source.earlier:
            folder = result_folder(path)
            before = Result.read(folder) if folder else client.segment(path, outputs=["images"])
            name = as_text(study_name(absolute(path)))
            self.earlier = Earlier(client, name, before, self._model, self.display)
        if source.mask:
            given = client.segment(**self._study, mask=source.mask, labels=source.labels)
            self._start_from(given.files[SEGMENTATION])
        elif source.case and source.case.mask:
            self._start_from(source.case.mask.read_bytes())

    @property
    def revision(self) -> str:
        return f"{self.id}.{self._changes}"

    @property
    def unsaved(self) -> bool:
        return (self.mask, self._accepted) != (self._saved_mask, self._saved_accepted)

    def describe(self) -> Json:
        return {
            "id": self.id,
            "revision": self.revision,
            "canAccept": any(flag["code"] in MASK_FLAGS for flag in self.report["flags"]),
            "name": self.source.name,
            "report": self.report,
            "display": self.display.describe(),
            "earlier": self.earlier and self.earlier.description,
            "unsaved": self.unsaved,
            "choices": self.source.choices(self.report),
            "inWorklist": self.source.case is not None,
            "referenceName": self.source.reference and self.source.reference.name,
            "modelScores": self._model.report["scores"],
            "diceWithModel": self.display.dice_with_model(self.mask),
            "hasDicom": any(name.startswith("dicom/") for name in self._model.files),
        }

    def edit(self, mask: bytes) -> None:
        content = self.display.mask_file(mask)
        self._mask_path.write_bytes(content)
        self.mask, self._edited, self._accepted = mask, None, False
        self._changes += 1
        if self.unsaved:
            self.recovery.write(content)
        else:
            self.recovery.remove()
        self._measure()

    def propose(self, gesture: Json) -> Proposal:
        """`gesture` has the arguments of `Corrector.propose`, with points in displayed voxels."""
        affine = self.display.to_world
        placed = {
            name: apply_affine(affine, np.reshape(gesture.get(name, ()), (-1, 3)))
            for name in ("points", "outside")
        }
        mask = self.display.array(self.mask)
        return self._corrector.propose(mask, **gesture | placed, affine=affine)

    def accept(self) -> None:
        """A person has checked the mask as it stands. The next edit withdraws that."""
        self._edited, self._accepted = None, True
        self._changes += 1
        self._measure()

    def uncertainty(self) -> bytes:
        """From 0 to 255."""
        return self.display.voxels(255 * self._model.array("uncertainty")[0].clip(0, 1))

    def reference(self) -> bytes:
        if self.source.reference is None:
            raise InvalidInput("This study has no reference.")
        return self._reference_voxels

    def set_reference(self, path: Path | None, labels: str | None) -> None:
        """The model's own report is made again, so that it has the scores too."""
        outputs = (*_REPORT_OUTPUTS, "images", "uncertainty")
        self._take_models(
            self._client.segment(**self._study, reference=path, labels=labels, outputs=outputs)
        )
        self.source.reference, self.source.labels = path, labels
        self._measure()

    def result(self) -> Result:
        """The masks, reports and DICOM results of the mask as it stands."""
        return self._edited_result() if self._is_users else self._model

    def save(self) -> Path:
        """The model's results, and beside them the edited ones and a case to train on."""
        if folder := self.source.saved_in:
            # Its scans and the model's results came from the original study, and stay.
            if self.unsaved:
                self._save_edits(folder, {})
        else:
            # Once saved, edits are kept current, even if they were all undone since.
            is_edited = self._is_users or self._has_saved_edits
            if is_edited:
                self._edited_result()  # before a folder is made, as it may fail
            folder = self._folder = self._folder or _new_folder(self._out, self.source.name)
            self._model.save(folder / "model")
            if is_edited:
                self._save_edits(folder, self._images)
        self._note_saved()
        return folder

    def save_for_cohort(self, decision: str | None) -> Path:
        """Without a decision, an unchanged mask keeps its verdict, and a changed one loses it."""
        case = self.source.case
        assert case
        checked = Verdict.ACCEPTED if self.mask == self.display.model_mask else Verdict.CORRECTED
        verdict = {"accept": checked, "exclude": Verdict.EXCLUDED}.get(decision or "")
        if not verdict and self.mask == self._saved_mask:
            verdict = case.review.verdict
        case.review.write(verdict, case.scans_digest, self._mask_path.read_bytes(), self._images)
        self._note_saved()
        return case.review.folder

    @property
    def _is_users(self) -> bool:
        return self._accepted or self.mask != self.display.model_mask

    def _save_edits(self, folder: Path, images: dict[str, bytes]) -> None:
        result = self._edited_result()
        result.save(folder / "edited")
        case = images | {EDITED_MASK: result.files[SEGMENTATION]}
        save_files(case, folder, result.inputs, ours=case if self._has_saved_edits else ())
        self._has_saved_edits = True

    def _note_saved(self) -> None:
        self._saved_mask, self._saved_accepted = self.mask, self._accepted
        self.recovery.remove()

    def _start_from(self, mask_file: bytes) -> None:
        self.edit(self.display.take(mask_file))
        self._note_saved()

    def _take_models(self, result: Result) -> None:
        """With any reference in our labels and grid, for which the scans may be needed."""
        self._model, self._reference_voxels = _without_images(result), b""
        self._edited = None
        if REFERENCE_IMAGE in result.files:
            self._reference_path.write_bytes(result.files[REFERENCE_IMAGE])
            self._reference_voxels = self.display.voxels(result.array(REFERENCE_IMAGE)[0])

    def _edited_result(self) -> Result:
        self._edited = self._edited or self._client.segment(
            **self._study,
            mask=self._mask_path,
            accept_mask=self._accepted,
            reference=self.source.reference,
            labels=self.source.labels,
            outputs=_REPORT_OUTPUTS,
        )
        return self._edited

    def _measure(self) -> None:
        report = self._model.report.copy()
        if self._accepted:
            report = self._edited_result().report.copy()
        elif self._is_users:
            measured = self._client.measure(self._mask_path, report["midline"])
            report = {**report, **measured, "edited": True}
        if self.source.reference:
            report["scores"] = self._client.score(self._mask_path, self._reference_path)
        self.report = report


def _without_images(result: Result) -> Result:
    files = {
        name: data
        for name, data in result.files.items()
        if not name.startswith(("images/", "guide/"))
    }
    report: Report = {**result.report, "files": list(files)}
    return Result(files | {REPORT: encode_report(report)}, result.inputs)


def _safe(name: str) -> str:
    return re.sub(r"[^\w-]+", "_", name).strip("_")[:60] or "study"


def _new_folder(out: Path, name: str) -> Path:
    """Never one that exists, which may hold another study of the same name."""
    stem = _safe(name)
    folders = (out / (stem if number == 1 else f"{stem}-{number}") for number in count(1))
    try:
        folder = next(folder for folder in folders if not folder.exists())
        folder.mkdir(parents=True)
    except OSError as error:
        raise GliomasegError(f"The results cannot be saved in {out}: {error.strerror}.") from None
    return folder
