"""The training loop."""

import time
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path
from typing import Any

import torch

from gliomaseg.core.errors import InputError
from gliomaseg.core.model import Model
from gliomaseg.core.network import Network
from gliomaseg.training.batches import Batches
from gliomaseg.training.checkpoint import (
    FORMERLY_SHIPPED,
    Checkpoint,
    load_checkpoint,
    save_checkpoint,
)
from gliomaseg.training.config import Config
from gliomaseg.training.dataset import CachedCases
from gliomaseg.training.loss import RegionLoss
from gliomaseg.training.optimisers import Optimisers
from gliomaseg.training.team import Team

_DEFAULT_MINUTES = 60
_STEPS_PER_RECORD = 10  # reading the loss makes the host wait for the GPU


class DivergedError(InputError):
    """The loss is no longer a number."""


class Trainer:
    def __init__(
        self, cases: CachedCases, config: Config, run: Path, team: Team, start: Model | None = None
    ) -> None:
        """Continues from `run`'s checkpoint if there is one."""
        self.config, self.run, self.team = config, run, team
        self.step, self.seconds = 0, 0.0
        self.history: list[dict[str, float]] = []
        self._origin = {"cases": [case.name for case in cases.data], "start": start and start.hash}
        self._start, self.started_from = start, start and start.description.id
        self._batches = Batches(cases, config, team.device, team.rank)

        torch.manual_seed(config.seed)
        self.network = Network(config.network)
        learning_rate = config.optimiser.learning_rate
        if start:
            self.network.load_state_dict(Network.from_model(start).state_dict())
            learning_rate *= config.optimiser.fine_tuning_factor
        self.network.to(team.device, memory_format=torch.channels_last_3d)  # type: ignore[call-overload]
        if config.freeze_encoder:
            for part in self.network.encoder():
                part.requires_grad_(False).eval()
        if config.freeze_statistics:
            for part in self.network.modules():
                if isinstance(part, torch.nn.BatchNorm3d):
                    part.eval()
        self._optimisers = Optimisers(self.network, config.optimiser, learning_rate)
        if checkpoint := load_checkpoint(run):
            self._resume(checkpoint)

    @property
    def progress(self) -> float:
        steps = self.config.steps
        minutes = self.config.minutes or (None if steps else _DEFAULT_MINUTES)
        return max(self.step / steps if steps else 0, self.seconds / 60 / minutes if minutes else 0)

    def autocast(self) -> torch.autocast:
        device = self.team.device
        mixed = self.config.mixed_precision and _has_bfloat16(device)
        return torch.autocast(device.type, torch.bfloat16, enabled=mixed)

    def train(self, on_record: Callable[["Trainer"], None] = lambda trainer: None) -> None:
        torch.backends.cudnn.benchmark = True
        network, loss_of = self.team.share_gradients(self.network), RegionLoss()
        if self.config.compile:
            network.compile()
            loss_of.compile()
        losses = []
        began, last_saved = time.monotonic() - self.seconds, self.seconds
        while (progress := self.progress) < 1:
            batch = self._batches[self.step]
            with self.autocast():
                logits = network(batch.channels)
            loss = loss_of(logits, batch.regions, batch.assessable)
            loss.backward()
            self._optimisers.step(progress)
            losses.append(loss.detach())
            self.step += 1
            self.seconds = self.team.leaders(time.monotonic() - began)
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
            own, starting = network.state_dict(), Network.from_model(self._start).state_dict()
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
        if self.team.leads:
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
        start = checkpoint["origin"]["start"]
        if self._start and start in FORMERLY_SHIPPED and not self.config.starting_model_share:
            self._origin["start"], self.started_from = start, FORMERLY_SHIPPED[start]
        before = _recipe(Config.model_validate(checkpoint["config"])) | checkpoint["origin"]
        now = _recipe(self.config) | self._origin
        if changed := [name for name in now if now[name] != before[name]]:
            raise InputError(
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


def _has_bfloat16(device: torch.device) -> bool:
    """Emulated bfloat16 is many times slower than fp32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported())
