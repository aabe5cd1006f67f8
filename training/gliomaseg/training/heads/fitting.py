"""Fitting one of the head networks."""

from collections.abc import Callable
from pathlib import Path

import torch
from torch import nn

from gliomaseg.training.config import Optimiser
from gliomaseg.training.fit.checkpoint import Checkpoint, load_checkpoint, save_checkpoint
from gliomaseg.training.fit.optimisers import Optimisers
from gliomaseg.training.fit.processes import has_bfloat16
from gliomaseg.training.heads.networks import Batches, Recipe

_STEPS_PER_RECORD = 100
_LEARNING_RATE = 3e-3
# The last steps use the statistics that serving will, which a small batch's only resemble.
_FROZEN_STATISTICS_FROM = 0.7


def fit(
    recipe: Recipe,
    examples: Batches,
    run: Path,
    on_record: Callable[[dict[str, float]], object],
) -> nn.Module:
    """Continues from `run`'s checkpoint if there is one."""
    torch.manual_seed(0)
    network = recipe.network()
    for kernel in (parameter for parameter in network.parameters() if parameter.ndim > 3):
        kernel.data = kernel.data.movedim(1, -1).contiguous().movedim(-1, 1)  # channels last
    optimisers = Optimisers(network, Optimiser(), _LEARNING_RATE)
    first, history = 0, []
    if checkpoint := load_checkpoint(run):
        network.load_state_dict(checkpoint["network"])
        optimisers.load_state_dict(checkpoint["optimisers"])
        first, history = checkpoint["step"], checkpoint["history"]
    run.mkdir(parents=True, exist_ok=True)
    recent = []
    for step in range(first, recipe.steps):
        batch, progress = examples.batch(recipe.batch_size, [step]), step / recipe.steps
        network.train(progress < _FROZEN_STATISTICS_FROM)
        with torch.autocast("cpu", torch.bfloat16, enabled=has_bfloat16(torch.device("cpu"))):
            outputs = network(batch.image.contiguous(memory_format=torch.channels_last_3d))
        losses = recipe.losses(outputs.float(), batch)
        torch.autograd.backward(list(losses.values()))
        optimisers.step(progress)
        recent.append({name: loss.item() for name, loss in losses.items()})
        if (step + 1) % _STEPS_PER_RECORD == 0 or step + 1 == recipe.steps:
            means = {name: sum(one[name] for one in recent) / len(recent) for name in losses}
            history.append({"step": step + 1, **means})
            recent.clear()
            state = Checkpoint(
                config={},
                origin={},
                step=step + 1,
                seconds=0,
                history=history,
                network=network.state_dict(),
                optimisers=optimisers.state_dict(),
            )
            save_checkpoint(state, run)
            on_record(history[-1])
    return network.eval()
