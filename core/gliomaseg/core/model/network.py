"""The one definition of the network: MONAI's DynUNet at 2 mm, behind a strided stem."""

from itertools import chain, pairwise
from typing import Any

import safetensors.torch
import torch
from monai.networks.layers import get_act_layer, get_norm_layer
from monai.networks.nets import DynUNet
from torch import Tensor, nn

from gliomaseg.contract import MriSequence, Region
from gliomaseg.contract.errors import ModelError
from gliomaseg.core.model.description import Architecture
from gliomaseg.core.model.folder import WEIGHTS, Model

_ACTIVATIONS: dict[str, Any] = {
    "relu": ("relu", {"inplace": True}),
    "leaky": ("leakyrelu", {"inplace": True, "negative_slope": 0.01}),
    "prelu": "prelu",
}
_POOLS = {"max": nn.MaxPool3d, "average": nn.AvgPool3d}
_TUMOUR_IS_RARE = -3.0  # the logit that training starts from


class _LightUpBlock(nn.Module):
    """Adds the skip connection and convolves once, where DynUNet's joins it and convolves twice."""

    def __init__(self, inputs: int, outputs: int, norm: Any, activation: Any) -> None:
        super().__init__()
        self.upsample = nn.ConvTranspose3d(inputs, outputs, kernel_size=2, stride=2, bias=False)
        self.conv = nn.Conv3d(outputs, outputs, kernel_size=3, padding=1, bias=False)
        self.norm = get_norm_layer(norm, spatial_dims=3, channels=outputs)
        self.activation = get_act_layer(activation)

    def forward(self, coarse: Tensor, skip: Tensor) -> Tensor:
        joined = self.upsample(coarse) + skip
        features: Tensor = self.activation(self.norm(self.conv(joined)) + joined)
        return features


class _UNet(DynUNet):
    """A DynUNet that can also halve the resolution by pooling, and have a light decoder."""

    def __init__(self, architecture: Architecture, outputs: int) -> None:
        self.pooling, self.decoder = architecture.pooling, architecture.decoder
        depth = len(architecture.filters)
        super().__init__(
            spatial_dims=3,
            in_channels=architecture.filters[0],
            out_channels=outputs,
            kernel_size=[3] * depth,
            strides=[1] + [2] * (depth - 1),
            upsample_kernel_size=[2] * (depth - 1),
            filters=architecture.filters,
            dropout=architecture.dropout or None,
            norm_name=(architecture.normalisation, {"affine": True}),
            act_name=_ACTIVATIONS[architecture.activation],
            res_block=True,
        )

    def get_downsamples(self) -> nn.ModuleList:
        return nn.ModuleList(self._halving_block(*pair) for pair in pairwise(self.filters[:-1]))

    def get_bottleneck(self) -> nn.Module:
        return self._halving_block(*self.filters[-2:])

    def get_upsamples(self) -> nn.ModuleList:
        if self.decoder == "full":
            return super().get_upsamples()  # type: ignore[no-any-return, no-untyped-call]
        return nn.ModuleList(
            _LightUpBlock(*pair, self.norm_name, self.act_name)
            for pair in pairwise(reversed(self.filters))
        )

    def _halving_block(self, inputs: int, outputs: int) -> nn.Module:
        pool = _POOLS.get(self.pooling)
        block = self.conv_block(
            3, inputs, outputs, 3, 1 if pool else 2, self.norm_name, self.act_name, self.dropout
        )
        return nn.Sequential(pool(2), block) if pool else block


class Network(nn.Module):
    """(batch, sequence, d, h, w) at 1 mm to sub-voxel logits; see `unfold_subvoxels`."""

    def __init__(
        self,
        architecture: Architecture,
        inputs: int = len(MriSequence),
        outputs: int = len(Region) * 8,
    ) -> None:
        super().__init__()
        self.stem = nn.Conv3d(inputs, architecture.filters[0], kernel_size=2, stride=2)
        self.unet = _UNet(architecture, outputs)
        nn.init.constant_(self.unet.output_block.conv.conv.bias, _TUMOUR_IS_RARE)

    def forward(self, channels: Tensor) -> Tensor:
        logits: Tensor = self.unet(self.stem(channels))
        return logits

    def encoder(self) -> list[nn.Module]:
        return [self.stem, self.unet.input_block, self.unet.downsamples, self.unet.bottleneck]

    def encode_weights(self) -> bytes:
        """As safetensors. Kernels are kept in half precision, which halves the file."""
        return safetensors.torch.save(
            {
                name: (tensor.half() if tensor.ndim == 5 else tensor).detach().cpu().contiguous()
                for name, tensor in self._tensors().items()
            }
        )

    @classmethod
    def from_model(cls, model: Model) -> "Network":
        assert model.description.architecture
        network = cls(model.description.architecture)
        saved, own = safetensors.torch.load(model.read(WEIGHTS)), network._tensors()
        if {k: v.shape for k, v in saved.items()} != {k: v.shape for k, v in own.items()}:
            raise ModelError(f"{model.folder / WEIGHTS} does not fit the described architecture.")
        with torch.no_grad():
            for name, tensor in own.items():
                tensor.copy_(saved[name])
        return network.eval()

    def _tensors(self) -> dict[str, Tensor]:
        # `state_dict` would list each of DynUNet's blocks twice.
        return dict(chain(self.named_parameters(), self.named_buffers()))
