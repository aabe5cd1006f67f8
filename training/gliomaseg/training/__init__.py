"""Training, evaluating and exporting models. `commands` is the way in."""

import gliomaseg.core  # noqa: F401  # turns telemetry off before NNCF or OpenVINO is imported

__all__ = ["commands"]
