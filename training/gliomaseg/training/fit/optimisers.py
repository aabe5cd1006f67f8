"""The optimisers, and the learning rate's course."""

from typing import Any

import torch
from torch import Tensor, nn

from gliomaseg.training.config import Optimiser


def _as_matrix(kernel: Tensor) -> Tensor:
    """A view with one row for each output channel. The kernel must be channels-last."""
    return kernel.movedim(1, -1).view(len(kernel), -1)


class Optimisers:
    """AdamW or SGD for all parameters, or Muon for the 3×3×3 kernels and AdamW for the rest."""

    def __init__(self, network: nn.Module, settings: Optimiser, learning_rate: float) -> None:
        self._peak, self._warm_up = learning_rate, settings.warm_up
        self._parameters = [p for p in network.parameters() if p.requires_grad]
        use_muon = settings.name == "muon"
        # torch's Muon takes matrices only, so it gets views that share the kernels' memory.
        self._matrices = {
            p: _as_matrix(p.detach())
            for p in self._parameters
            if use_muon and set(p.shape[2:]) == {3}
        }
        rest = [p for p in self._parameters if p not in self._matrices]
        groups = [
            {"params": [p for p in rest if p.ndim > 1], "weight_decay": settings.weight_decay},
            {"params": [p for p in rest if p.ndim <= 1], "weight_decay": 0.0},
        ]
        self._optimisers: list[torch.optim.Optimizer] = [
            torch.optim.SGD(groups, momentum=0.95, nesterov=True)
            if settings.name == "sgd"
            else torch.optim.AdamW(groups, betas=(0.9, 0.99))
        ]
        if self._matrices:
            self._optimisers.append(
                torch.optim.Muon(
                    list(self._matrices.values()),
                    weight_decay=settings.weight_decay,
                    adjust_lr_fn="match_rms_adamw",
                )
            )

    def step(self, progress: float) -> None:
        """Apply and clear the gradients, at the rate for this share of the run."""
        rising, falling = 0.05 + progress / self._warm_up, (1 - progress) / (1 - self._warm_up)
        nn.utils.clip_grad_norm_(self._parameters, 2.0)
        for kernel, matrix in self._matrices.items():
            assert kernel.grad is not None
            matrix.grad = _as_matrix(kernel.grad)
        for optimiser in self._optimisers:
            for group in optimiser.param_groups:
                group["lr"] = self._peak * min(rising, falling, 1)
            optimiser.step()
        for parameter in self._parameters:
            parameter.grad = None

    def state_dict(self) -> list[dict[str, Any]]:
        return [optimiser.state_dict() for optimiser in self._optimisers]

    def load_state_dict(self, states: list[dict[str, Any]]) -> None:
        for optimiser, state in zip(self._optimisers, states, strict=True):
            optimiser.load_state_dict(state)
