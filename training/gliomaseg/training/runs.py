"""Whole runs, from cases to a model folder, with their progress shown."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import tomli_w
from rich.console import Console
from rich.progress import Progress

from gliomaseg.contract import InvalidInput, Region
from gliomaseg.core.cases import Case
from gliomaseg.core.model import Decision, Model, ModelDescription
from gliomaseg.core.model.folder import RUN_MODEL, WEIGHTS
from gliomaseg.core.pipeline import Pipeline
from gliomaseg.training.config import Config
from gliomaseg.training.data import CachedCases, Split, folds
from gliomaseg.training.evaluate import Calibration, Evaluation
from gliomaseg.training.evaluate.figures import training_curves
from gliomaseg.training.export import export_model
from gliomaseg.training.fit import Processes, StartingModel, Trainer, quick_dice
from gliomaseg.training.terminal import with_progress

_CURVE_POINTS = 10
_CURVE_CASES = 8


def write_config(config: Config, path: Path) -> None:
    path.write_text(tomli_w.dumps(config.model_dump(mode="json", exclude_none=True)), "utf-8")


@dataclass(frozen=True)
class Run:
    folder: Path
    cache: Path
    config: Config
    processes: Processes
    start: StartingModel | None = None

    def prepared(self, cases: Sequence[Case]) -> CachedCases:
        """Preparing all at once finds a bad case now and not hours into the run."""
        dataset = CachedCases(cases, self.config.labels, self.cache)
        share = range(self.processes.rank, len(cases), self.processes.size)
        for index in with_progress(share, "Preparing", self.processes.is_main):
            dataset[index]
        self.processes.barrier()
        return dataset

    def train(self, split: Split) -> Trainer:
        """Start or resume, and keep the curves up to date."""
        self.folder.mkdir(parents=True, exist_ok=True)
        validation = self.prepared(split.validation)
        trainer = Trainer(
            self.prepared(split.training), self.config, self.folder, self.processes, self.start
        )
        if not self.processes.is_main:
            trainer.train()
            return trainer
        write_config(self.config, self.folder / "config.toml")
        if self.start:
            self.start.keep_copy()
        console = Console(stderr=True)
        if trainer.step:
            console.print(f"Resuming at step {trainer.step}.")
        plotted = int(trainer.progress * _CURVE_POINTS)
        with Progress(console=console) as bar:
            task = bar.add_task("Training", total=1)

            def show(trainer: Trainer) -> None:
                nonlocal plotted
                latest = trainer.history[-1]
                text = f"Step {trainer.step}, loss {latest['loss']:.3f}"
                bar.update(task, completed=trainer.progress, description=text)
                if (point := int(trainer.progress * _CURVE_POINTS)) > plotted:
                    plotted = point
                    latest |= quick_dice(trainer, validation, _CURVE_CASES)
                    self._write_curves(trainer)
                    if not console.is_terminal:
                        console.print(f"{min(trainer.progress, 1):.0%}: {text}")

            trainer.train(show)
        return trainer

    def make_model(self, split: Split) -> Model | None:
        """Train and export. Only the main process gets the model."""
        trainer = self.train(split)
        if not self.processes.is_main:
            return None
        config = self.config
        description = ModelDescription(
            id=config.id,
            architecture=config.network,
            accepts_missing_sequences=config.augmentation.missing_sequences > 0,
            decision=config.decision,
            training={
                "cases": len(split.training),
                "started_from": self.start and self.start.id,
                "steps": trainer.step,
                "seconds": round(trainer.seconds),
                "config": config.model_dump(mode="json", exclude={"network", "decision"}),
            },
        )
        with TemporaryDirectory() as scratch:
            plain = Model.write(
                Path(scratch), description, {WEIGHTS: trainer.finished_network().encode_weights()}
            )
            cases = CachedCases(split.training, config.labels, self.cache)
            return export_model(plain, cases, self.folder / RUN_MODEL)

    def cross_validate(self, cases: Sequence[Case], count: int) -> tuple["Run", Evaluation]:
        """Score each case by a model that did not see it.

        Also gives this run with its decision fitted to those predictions.
        """
        evaluation, calibration = Evaluation(), Calibration()
        uncalibrated = self.config.model_copy(update={"decision": Decision()})
        for number, split in enumerate(folds(cases, count, self.config.seed), start=1):
            fold = replace(self, folder=self.folder / f"fold-{number}", config=uncalibrated)
            if model := fold.make_model(split):
                scored = with_progress(split.validation, f"Scoring fold {number}")
                evaluation.run(
                    Pipeline(model.folder), scored, self.config.labels, on_findings=calibration.keep
                )
        if not self.processes.is_main:
            return self, evaluation
        if not calibration.cases:
            raise InvalidInput(next(iter(evaluation.failures.values())))
        decision = calibration.fit(evaluation.voxels, self.config.decision)
        return replace(
            self, config=self.config.model_copy(update={"decision": decision})
        ), evaluation

    def _write_curves(self, trainer: Trainer) -> None:
        with (self.folder / "history.csv").open("w", newline="") as stream:
            table = csv.DictWriter(stream, ["step", "seconds", "loss", *Region])
            table.writeheader()
            table.writerows(trainer.history)
        (self.folder / "curves.png").write_bytes(training_curves(trainer.history))
