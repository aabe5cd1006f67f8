"""The optimisers, and the learning rate's course."""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor, nn

from gliomaseg.training.config import Optimiser
from gliomaseg.training.fit.processes import has_bfloat16

_MOMENTUM = 0.95
_NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)  # Jordan et al. 2024


class _Muon(torch.optim.Optimizer):
    """torch's own takes no kernels, and always works in bfloat16, which many CPUs emulate."""

    def __init__(self, kernels: Iterable[Tensor], weight_decay: float) -> None:
        super().__init__(kernels, {"lr": 0.0, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        (group,) = self.param_groups
        for kernel in group["params"]:
            # A view with one row for each output channel, as the kernels are channels-last.
            matrix, gradient = (t.movedim(1, -1).view(len(t), -1) for t in (kernel, kernel.grad))
            if not (state := self.state[kernel]):
                state["momentum_buffer"] = torch.zeros_like(gradient)
            momentum = state["momentum_buffer"].lerp_(gradient, 1 - _MOMENTUM)
            update = _orthogonalised(gradient.lerp(momentum, _MOMENTUM))
            as_large_as_adamws = 0.2 * max(matrix.shape) ** 0.5
            matrix.mul_(1 - group["lr"] * group["weight_decay"])
            matrix.add_(update, alpha=-group["lr"] * as_large_as_adamws)


def _orthogonalised(matrix: Tensor) -> Tensor:
    if len(matrix) > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    if has_bfloat16(matrix.device):
        matrix = matrix.bfloat16()
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    linear, cubic, quintic = _NEWTON_SCHULZ
    for _ in range(5):
        gram = matrix @ matrix.T
        polynomial = torch.addmm(gram, gram, gram, beta=cubic, alpha=quintic)
        matrix = torch.addmm(matrix, polynomial, matrix, beta=linear)
    return matrix


class Optimisers:
    """AdamW or SGD for all parameters, or Muon for the 3×3×3 kernels and AdamW for the rest."""

    def __init__(self, network: nn.Module, settings: Optimiser, learning_rate: float) -> None:
        self._peak, self._warm_up = learning_rate, settings.warm_up
        self._parameters = [p for p in network.parameters() if p.requires_grad]
        use_muon = settings.name == "muon"
        kernels = {p: None for p in self._parameters if use_muon and set(p.shape[2:]) == {3}}
        rest = [p for p in self._parameters if p not in kernels]
        groups = [
            {"params": [p for p in rest if p.ndim > 1], "weight_decay": settings.weight_decay},
            {"params": [p for p in rest if p.ndim <= 1], "weight_decay": 0.0},
        ]
        self._optimisers: list[torch.optim.Optimizer] = [
            torch.optim.SGD(groups, momentum=0.95, nesterov=True)
            if settings.name == "sgd"
            else torch.optim.AdamW(groups, betas=(0.9, 0.99))
        ]
        if kernels:
            self._optimisers.append(_Muon(list(kernels), settings.weight_decay))

    def step(self, progress: float) -> None:
        """Apply and clear the gradients, at the rate for this share of the run."""
        rising, falling = 0.05 + progress / self._warm_up, (1 - progress) / (1 - self._warm_up)
        nn.utils.clip_grad_norm_(self._parameters, 2.0)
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
