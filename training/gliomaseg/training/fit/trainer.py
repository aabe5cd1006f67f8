"""The training loop."""

import time
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path
from typing import Any

import torch

from gliomaseg.contract import InvalidInput
from gliomaseg.core.model.network import Network
from gliomaseg.training.config import Config
from gliomaseg.training.data import CachedCases
from gliomaseg.training.fit.batches import Batches
from gliomaseg.training.fit.checkpoint import Checkpoint, load_checkpoint, save_checkpoint
from gliomaseg.training.fit.loss import RegionLoss
from gliomaseg.training.fit.optimisers import Optimisers
from gliomaseg.training.fit.processes import Processes, has_bfloat16
from gliomaseg.training.fit.starting_model import StartingModel

_DEFAULT_MINUTES = 60
_STEPS_PER_RECORD = 10  # reading the loss makes the host wait for the GPU


class DivergedError(InvalidInput):
    """The loss is no longer a number."""


class Trainer:
    def __init__(
        self,
        cases: CachedCases,
        config: Config,
        run: Path,
        processes: Processes,
        start: StartingModel | None = None,
    ) -> None:
        """Continues from `run`'s checkpoint if there is one."""
        self.config, self.run, self.processes = config, run, processes
        self.step, self.seconds = 0, 0.0
        self.history: list[dict[str, float]] = []
        self._origin = {"cases": [case.name for case in cases.data], "start": start and start.hash}
        self._start = start
        self._batches = Batches(cases, config, processes.device, processes.rank)

        torch.manual_seed(config.seed)
        self.network = Network(config.network)
        learning_rate = config.optimiser.learning_rate
        checkpoint = load_checkpoint(run)
        if start:
            learning_rate *= config.optimiser.fine_tuning_factor
            if config.starting_model_share or not checkpoint:
                self.network.load_state_dict(start.network().state_dict())
        self.network.to(processes.device, memory_format=torch.channels_last_3d)  # type: ignore[call-overload]
        if config.freeze_encoder:
            for part in self.network.encoder():
                part.requires_grad_(False).eval()
        if config.freeze_statistics:
            for part in self.network.modules():
                if isinstance(part, torch.nn.BatchNorm3d):
                    part.eval()
        self._optimisers = Optimisers(self.network, config.optimiser, learning_rate)
        if checkpoint:
            self._resume(checkpoint)

    @property
    def progress(self) -> float:
        steps = self.config.steps
        minutes = self.config.minutes or (None if steps else _DEFAULT_MINUTES)
        return max(self.step / steps if steps else 0, self.seconds / 60 / minutes if minutes else 0)

    def autocast(self) -> torch.autocast:
        device = self.processes.device
        mixed = self.config.mixed_precision and has_bfloat16(device)
        return torch.autocast(device.type, torch.bfloat16, enabled=mixed)

    def train(self, on_record: Callable[["Trainer"], None] = lambda trainer: None) -> None:
        torch.backends.cudnn.benchmark = True
        network, loss_of = self.processes.data_parallel(self.network), RegionLoss()
        if self.config.compile:
            network.compile()
            loss_of.compile()
        losses = []
        began, last_saved = time.monotonic() - self.seconds, self.seconds
        while (progress := self.progress) < 1:
            batch = self._batches[self.step]
            with self.autocast():
                logits = network(batch.channels)
            loss = loss_of(logits, batch.regions, batch.known)
            loss.backward()
            self._optimisers.step(progress)
            losses.append(loss.detach())
            self.step += 1
            self.seconds = self.processes.broadcast(time.monotonic() - began)
            finished = self.progress >= 1
            if finished or self.step % _STEPS_PER_RECORD == 0:
                self._record(torch.stack(losses).mean())
                losses.clear()
                on_record(self)
                if finished or self.seconds - last_saved >= self.config.checkpoint_seconds:
                    self._save()
                    last_saved = self.seconds

    def finished_network(self) -> Network:
        """Averaged with the starting model, it forgets less of what that one knew."""
        network = deepcopy(self.network).cpu()
        if self._start and (share := self.config.starting_model_share):
            own, starting = network.state_dict(), self._start.network().state_dict()
            network.load_state_dict(
                {
                    name: tensor.lerp(starting[name], share)
                    if tensor.is_floating_point()
                    else tensor
                    for name, tensor in own.items()
                }
            )
        return network

    def _record(self, loss: torch.Tensor) -> None:
        if not loss.isfinite():
            raise DivergedError(f"Training diverged at step {self.step}; lower the learning rate.")
        self.history.append({"step": self.step, "seconds": self.seconds, "loss": float(loss)})

    def _save(self) -> None:
        if self.processes.is_main:
            checkpoint = Checkpoint(
                config=self.config.model_dump(mode="json"),
                origin=self._origin,
                step=self.step,
                seconds=self.seconds,
                history=self.history,
                network=self.network.state_dict(),
                optimisers=self._optimisers.state_dict(),
            )
            save_checkpoint(checkpoint, self.run)

    def _resume(self, checkpoint: Checkpoint) -> None:
        before = _recipe(Config.model_validate(checkpoint["config"])) | checkpoint["origin"]
        now = _recipe(self.config) | self._origin
        if changed := [name for name in now if now[name] != before[name]]:
            raise InvalidInput(
                f"{self.run} holds a run that differs in its {', '.join(changed)}; repeat its "
                "command to resume it, or choose another folder."
            )
        self.network.load_state_dict(checkpoint["network"])
        self._optimisers.load_state_dict(checkpoint["optimisers"])
        self.step, self.seconds = checkpoint["step"], checkpoint["seconds"]
        self.history = checkpoint["history"]


def _recipe(config: Config) -> dict[str, Any]:
    """The settings that may not change when a run resumes."""
    free = {
        "id",
        "steps",
        "minutes",
        "checkpoint_seconds",
        "compile",
        "mixed_precision",
        "decision",
        "starting_model_share",
    }
    return config.model_dump(exclude=free)
