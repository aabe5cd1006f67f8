"""Timing of calls and of whole processes."""

import argparse
import json
import os
import platform
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil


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


def _memory_of_family(process: psutil.Process) -> int:
    total = 0
    with suppress(psutil.NoSuchProcess):
        for member in (process, *process.children(recursive=True)):
            total += member.memory_info().rss
    return total


def run_process(*command: object) -> Finished:
    """Peak memory is that of the command and its workers together, read every 50 ms."""
    start, peak = time.perf_counter(), 0
    with (
        subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as process,
        ThreadPoolExecutor(1) as reader,
    ):
        watched, ending = psutil.Process(process.pid), reader.submit(process.communicate)
        while not wait([ending], 0.05).done:
            peak = max(peak, _memory_of_family(watched))
    if process.returncode:
        raise RuntimeError(f"{command} failed")
    return Finished(time.perf_counter() - start, peak / 1e9, ending.result()[0])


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
