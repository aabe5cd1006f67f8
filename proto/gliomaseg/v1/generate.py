"""Regenerate the stubs with `python -m gliomaseg.v1.generate`. It needs the dev extra."""

import subprocess
import sys
import sysconfig
from pathlib import Path

_ROOT = Path(__file__).parents[2]


def generate(out: Path = _ROOT) -> None:
    scripts = Path(sysconfig.get_path("scripts"))
    subprocess.run(
        [
            *(sys.executable, "-m", "grpc_tools.protoc", f"--proto_path={_ROOT}"),
            *(f"--plugin={scripts / f'protoc-gen-{name}'}" for name in ("mypy", "mypy_grpc")),
            *(f"--{kind}_out={out}" for kind in ("python", "grpc_python", "mypy", "mypy_grpc")),
            "gliomaseg/v1/segmentation.proto",
        ],
        check=True,
    )


if __name__ == "__main__":
    generate()
