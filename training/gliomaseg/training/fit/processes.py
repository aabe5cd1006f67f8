"""The processes that `torchrun` started for data-parallel training, or this one alone."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from functools import cache

import torch
from torch import distributed, nn
from torch.nn.parallel import DistributedDataParallel

_TIMEOUT = timedelta(hours=4)  # the others wait while one prepares or scores a large data set


@dataclass(frozen=True)
class Processes:
    device: torch.device
    rank: int = 0
    size: int = 1

    @classmethod
    def alone(cls) -> "Processes":
        return cls(torch.device("cuda" if torch.cuda.is_available() else "cpu"))

    @property
    def is_main(self) -> bool:
        return self.rank == 0

    def data_parallel(self, network: nn.Module) -> nn.Module:
        return DistributedDataParallel(network) if self.size > 1 else network

    def broadcast(self, value: float) -> float:
        """The main process's value. Clocks differ, and all must stop at the same step."""
        if self.size == 1:
            return value
        shared = torch.tensor(value, dtype=torch.float64)
        distributed.broadcast(shared, src=0)
        return float(shared)

    def barrier(self) -> None:
        self.broadcast(0)


@contextmanager
def join_processes() -> Iterator[Processes]:
    if int(os.environ.get("WORLD_SIZE", "1")) == 1:
        yield Processes.alone()
        return
    on_gpu = torch.cuda.is_available()
    if on_gpu:
        torch.cuda.set_device(int(os.environ["LOCAL_RANK"]))
    distributed.init_process_group("cpu:gloo,cuda:nccl" if on_gpu else "gloo", timeout=_TIMEOUT)
    try:
        yield Processes(
            Processes.alone().device, distributed.get_rank(), distributed.get_world_size()
        )
    finally:
        distributed.destroy_process_group()


@cache
def has_bfloat16(device: torch.device) -> bool:
    """Emulated bfloat16 is many times slower than fp32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported())
