"""MONAI bundles that are laid out like `brats_mri_segmentation`, with weights of our own."""

import json

import monai.bundle
import torch
from monai.losses import DiceCELoss
from monai.networks.nets import SegResNet

SEQUENCES = ("t1c", "t1", "t2", "flair")
FULL_SIZE = {
    "blocks_down": [1, 2, 2, 4],
    "blocks_up": [1, 1, 1],
    "init_filters": 16,
    "in_channels": 4,
    "out_channels": 3,
    "dropout_prob": 0.2,
}
LOAD = {"_target_": "LoadImaged", "keys": "image", "image_only": False}
NORMALISE = {
    "_target_": "NormalizeIntensityd",
    "keys": "image",
    "nonzero": True,
    "channel_wise": True,
}
LABELS = (
    "$lambda x: torch.where(x[[2]] > 0, 4, "
    "torch.where(x[[0]] > 0, 1, torch.where(x[[1]] > 0, 2, 0)))"
)


def inference_config(network, window, preprocessing=(LOAD, NORMALISE)):
    def step(name, **settings):
        return {"_target_": name, "keys": "pred", **settings}

    postprocessing = [
        step("Activationsd", sigmoid=True),
        step("Invertd", transform="@preprocessing", orig_keys="image", nearest_interp=False),
        step("AsDiscreted", threshold=0.5),
        step("Lambdad", func=LABELS),
        step("SaveImaged", output_dir="@output_dir", output_dtype="uint8", resample=False),
    ]
    return {
        "bundle_root": ".",
        "output_dir": "$@bundle_root + '/eval'",
        "test_datalist": [],
        "device": "$torch.device('cpu')",
        "network_def": {"_target_": "SegResNet", **network},
        "network": "$@network_def.to(@device)",
        "preprocessing": {"_target_": "Compose", "transforms": list(preprocessing)},
        "dataset": {"_target_": "Dataset", "data": "@test_datalist", "transform": "@preprocessing"},
        "dataloader": {"_target_": "DataLoader", "dataset": "@dataset"},
        "inferer": {"_target_": "SlidingWindowInferer", "roi_size": window, "overlap": 0.5},
        "postprocessing": {"_target_": "Compose", "transforms": postprocessing},
        "handlers": [
            {
                "_target_": "CheckpointLoader",
                "load_path": "$@bundle_root + '/models/model.pt'",
                "load_dict": {"model": "@network"},
            }
        ],
        "evaluator": {
            "_target_": "SupervisedEvaluator",
            "device": "@device",
            "val_data_loader": "@dataloader",
            "network": "@network",
            "inferer": "@inferer",
            "postprocessing": "@postprocessing",
            "val_handlers": "@handlers",
        },
        "run": ["$@evaluator.run()"],
    }


def write_bundle(folder, weights, config):
    def channels(*names):
        return {"channel_def": dict(enumerate(names)), "num_channels": len(names)}

    metadata = {
        "name": "test bundle",
        "version": "0.0.1",
        "description": "Trained on data that is prepared as in BraTS",
        "network_data_format": {
            "inputs": {"image": channels("T1c", "T1", "T2", "FLAIR")},
            "outputs": {"pred": channels("Tumor core", "Whole tumor", "Enhancing tumor")},
        },
    }
    for name, content in (("inference", config), ("metadata", metadata)):
        (folder / "configs").mkdir(parents=True, exist_ok=True)
        (folder / "configs" / f"{name}.json").write_text(json.dumps(content, indent=2))
    (folder / "models").mkdir(exist_ok=True)
    torch.save(weights, folder / "models" / "model.pt")
    (folder / "LICENSE").write_text("\n  Apache License\n  Version 2.0, January 2004\n\nTerms\n")
    return folder


def run_bundle(folder, studies, out):
    """With MONAI's own code. Each study is a list of files, already at the bundle's spacing."""
    monai.bundle.run(
        config_file=str(folder / "configs/inference.json"),
        bundle_root=str(folder),
        output_dir=str(out),
        test_datalist=[{"image": list(map(str, files))} for files in studies],
        # In MONAI 1.6, Invertd also "undoes" the normalisation, and every voxel comes out tumour.
        **{"postprocessing::transforms::1::_disabled_": True},
    )


def trained_segresnet(settings, batches, learning_rate):
    """`batches` is a list, or any sized iterable, of channels and our own labels."""
    torch.manual_seed(0)
    network, loss = SegResNet(**settings), DiceCELoss(sigmoid=True, batch=True, lambda_ce=0)
    optimiser = torch.optim.AdamW(network.parameters(), learning_rate)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, learning_rate, len(batches))
    for channels, labels in batches:
        regions = torch.cat([labels % 2 == 1, labels > 0, labels == 3], dim=1).float()
        logits = network(channels)
        cross_entropy = torch.nn.functional.binary_cross_entropy_with_logits(logits, regions)
        optimiser.zero_grad()
        (loss(logits, regions) + cross_entropy).backward()
        optimiser.step()
        schedule.step()
    return network.state_dict()
