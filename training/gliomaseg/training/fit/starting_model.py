"""The model that a fine-tuning run starts from. The run keeps a copy, to resume without it."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from gliomaseg.contract import InvalidInput
from gliomaseg.core.model import Architecture, Decision, Model
from gliomaseg.core.model.folder import CPU_GRAPH, CPU_WEIGHTS, DESCRIPTION, WEIGHTS
from gliomaseg.core.model.network import Network
from gliomaseg.training.config import Config
from gliomaseg.training.fit.checkpoint import CHECKPOINT, load_checkpoint

_COPY = "starting-model"
_WAS_SHIPPED = "shipped"  # an empty file in the copy


@dataclass(frozen=True)
class StartingModel:
    run: Path
    hash: str
    id: str
    architecture: Architecture
    decision: Decision
    model: Model | None = None  # None if the run has no copy, and another has shipped since
    was_shipped: bool = True

    def network(self) -> Network:
        if self.model is None:
            raise InvalidInput(
                f"{self.run} began from a model that is no longer the shipped one, and needs its "
                "weights for this; give that model's folder to --init."
            )
        return Network.from_model(self.model)

    def keep_copy(self) -> None:
        copy = self.run / _COPY
        if self.model and not (copy / DESCRIPTION).exists():
            copy.mkdir(exist_ok=True)
            if self.was_shipped:
                (copy / _WAS_SHIPPED).touch()
            for name in (WEIGHTS, CPU_GRAPH, CPU_WEIGHTS):
                if name in self.model.description.files:
                    shutil.copyfile(self.model.folder / name, copy / name)
            partial = shutil.copyfile(self.model.folder / DESCRIPTION, copy / ".partial")
            Path(partial).replace(copy / DESCRIPTION)


def find_starting_model(run: Path, folder: Path | None) -> StartingModel:
    """The model in `folder` or, without one, the one that was shipped when the run began.

    Raises:
        InvalidInput: The run began from another model.
    """
    copy = Model.open(run / _COPY) if (run / _COPY / DESCRIPTION).exists() else None
    model = (
        copy
        if copy and not folder and (copy.folder / _WAS_SHIPPED).exists()
        else Model.open(folder)
    )
    if copy and copy.hash != model.hash:
        raise InvalidInput(
            f"{run} holds a run that began from the model {copy.description.id}; resume it with "
            f"--init {copy.folder}, or choose another folder."
        )
    if not (copy or folder):
        # Runs of 0.1.0 have no copy. Their checkpoints hold the weights to go on from.
        saved = next((load_checkpoint(path.parent) for path in run.rglob(CHECKPOINT)), None)
        if saved and (began_from := saved["origin"]["start"]) not in (None, model.hash):
            config = Config.model_validate(saved["config"])
            return StartingModel(run, began_from, began_from[:12], config.network, config.decision)
    own = model.description
    if not own.architecture:
        raise InvalidInput(f"{own.id} is an imported model; train it further with its own tools.")
    return StartingModel(run, model.hash, own.id, own.architecture, own.decision, model, not folder)
