"""Timing of calls and of whole processes."""

import argparse
import json
import os
import platform
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple


class Finished(NamedTuple):
    seconds: float
    peak_gb: float
    output: str


def data_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="holds train/ and val/, each of BraTS cases")
    return parser


def seconds_of(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def run_process(*command: object) -> Finished:
    """Its peak memory is never below this process's own, so keep this one small."""
    start = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{command} failed")
    return Finished(time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e9, output)


def run_peer(peer: str, *studies: Path) -> Finished:
    return run_process(sys.executable, "-m", "benchmarks.peers", peer, *studies)


def warm_peer(peer: str, studies: Sequence[Path]) -> tuple[float, float]:
    """Median seconds for the studies after the first, and peak memory in GB."""
    finished = run_peer(peer, *studies)
    return median(json.loads(finished.output)[1:]), finished.peak_gb


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)


def machine() -> str:
    isa = os.environ.get("ONEDNN_MAX_CPU_ISA", "not capped")
    return f"{os.cpu_count()} {platform.machine()} cores, instruction set {isa}"
