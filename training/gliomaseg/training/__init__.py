"""Training, evaluating and exporting models. `commands` is the way in."""

import os

import gliomaseg.core  # noqa: F401  # turns telemetry off before NNCF or OpenVINO is imported

os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # read once, when MONAI imports the hub's client

__all__ = ["commands"]
