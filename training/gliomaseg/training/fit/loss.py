"""Cross-entropy plus Dice, over the voxels and regions whose truth is known."""

from monai.losses import DiceLoss
from torch import Tensor, nn
from torch.nn import functional

from gliomaseg.core.model.logits import CERTAINLY_NOT, unfold_subvoxels

_SMOOTHING_VOXELS = 20.0  # gives an absent region a gradient towards marking nothing


class RegionLoss(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        # Dice per patch weighs small tumours as scoring does; Dice per batch steadies it.
        self.dice_losses = nn.ModuleList(
            DiceLoss(batch=batch, smooth_nr=_SMOOTHING_VOXELS, smooth_dr=_SMOOTHING_VOXELS)
            for batch in (False, True)
        )

    def forward(self, folded_logits: Tensor, regions: Tensor, known: Tensor) -> Tensor:
        logits = unfold_subvoxels(folded_logits).masked_fill(~known, float(CERTAINLY_NOT)).float()
        target, probabilities = (regions & known).float(), logits.sigmoid()
        dice = sum(loss(probabilities, target) for loss in self.dice_losses) / 2
        return functional.binary_cross_entropy_with_logits(logits, target) + dice
