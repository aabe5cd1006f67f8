import json
import shutil
from itertools import product

import pytest
import torch

from gliomaseg.contract.errors import ModelError
from gliomaseg.core.model import Architecture, Model, ModelDescription
from gliomaseg.core.model.folder import SHIPPED, WEIGHTS
from gliomaseg.core.model.logits import unfold_subvoxels
from gliomaseg.core.model.network import Network
from gliomaseg.core.model.runtimes import OpenVinoRuntime
from gliomaseg.core.pipeline import Pipeline
from gliomaseg.training.export.graph import serialised, traced, with_pointwise_upsampling


@pytest.mark.parametrize(
    ("pooling", "normalisation", "activation", "decoder"),
    [
        *product(["strided", "max", "average"], ["batch"], ["relu"], ["full"]),
        ("strided", "instance", "prelu", "full"),
        ("max", "batch", "leaky", "full"),
        ("strided", "instance", "prelu", "light"),
        ("max", "batch", "leaky", "light"),
    ],
)
def test_every_architecture_survives_saving(pooling, normalisation, activation, decoder, tmp_path):
    architecture = Architecture(
        filters=(4, 6, 8),
        pooling=pooling,
        normalisation=normalisation,
        activation=activation,
        decoder=decoder,
        dropout=0.1,
    )
    torch.manual_seed(0)
    network, channels = Network(architecture), torch.randn(1, 4, 16, 24, 32)
    network(channels)  # moves the normalisation's statistics off their start
    description = ModelDescription(id="test", architecture=architecture)
    loaded = Network.from_model(
        Model.write(tmp_path, description, {WEIGHTS: network.encode_weights()})
    )
    assert unfold_subvoxels(loaded(channels)).shape == (1, 3, 16, 24, 32)
    torch.testing.assert_close(loaded(channels), network.eval()(channels), atol=0.02, rtol=0.01)


@pytest.mark.parametrize("decoder", ["full", "light"])
def test_the_graph_with_pointwise_upsampling_is_the_same_network(decoder):
    torch.manual_seed(0)
    network = Network(Architecture(filters=(4, 6, 8), decoder=decoder)).eval()
    graph = with_pointwise_upsampling(traced(network, (4, 16, 16, 16), any_size=True))
    assert "ConvolutionBackpropData" not in {node.get_type_name() for node in graph.get_ops()}
    channels = torch.randn(4, 16, 24, 32)
    logits = OpenVinoRuntime(*serialised(graph).values(), "int8")(channels.numpy())
    torch.testing.assert_close(torch.tensor(logits), network(channels[None])[0], atol=0.02, rtol=0)


def with_fields(**fields):
    return lambda content: json.dumps(json.loads(content) | fields).encode()


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("weights.safetensors", lambda content: content[:-1], "weights.safetensors is damaged"),
        ("model.json", lambda content: content[:-9], "model.json is damaged"),
        ("model.json", with_fields(format_version=3), "format 3.*upgrade"),
        ("model.json", with_fields(sequences=["t1"] * 4), "each sequence"),
    ],
)
def test_a_damaged_model_is_refused(name, damage, cause, tmp_path):
    folder = shutil.copytree(SHIPPED, tmp_path / "model")
    (folder / name).write_bytes(damage((folder / name).read_bytes()))
    with pytest.raises(ModelError, match=cause):
        Pipeline(folder).describe_model()


def test_a_folder_without_a_model_is_refused(tmp_path):
    with pytest.raises(ModelError, match=r"not a whole model: model\.json"):
        Model.open(tmp_path)


def test_the_shipped_model_stays_small():
    assert sum(file.stat().st_size for file in SHIPPED.iterdir()) < 20e6
