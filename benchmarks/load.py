"""The service under load: one caller, 32 at once, and a soak of good, bad and cancelled calls.

Run `python -m benchmarks.load DATA`, where DATA holds train/ and val/.
"""

import math
import random
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from pathlib import Path

import psutil
from grpc import StatusCode

from benchmarks.harness import data_parser
from gliomaseg.client import Client, Result
from gliomaseg.client.channel import Endpoint
from gliomaseg.client.remote import check_health
from gliomaseg.contract import SEGMENTATION
from tests.load import PeakMemory, all_at_once, memory, total
from tests.service import Service, eventually, running_service
from tests.wire import contents, messages, outcome, stalled, stock_stub

CALLERS = 32
TARGET_LOAD = 0.6  # the autoscaler's, in deploy/kubernetes.yaml
SOAK_MIX = {
    "good": 10,
    "measure": 20,
    "bad file": 25,
    "bad stream": 20,
    "dropped": 15,
    "cancelled": 10,
}


def throughput(service: Service, studies: Sequence[Path]) -> list[Result]:
    all_at_once(service, studies[:4])  # both workers' first calls
    with Client(service.address) as client:
        started = time.perf_counter()
        alone = [client.segment(study) for study in studies]
        alone_rate = len(studies) / (time.perf_counter() - started)

    def crowd() -> tuple[list[Result], float]:
        started = time.perf_counter()
        return all_at_once(service, studies), len(studies) / (time.perf_counter() - started)

    slowest_health = 0.0
    with PeakMemory(service) as watched, ThreadPoolExecutor() as threads:
        running = threads.submit(crowd)
        while not running.done():
            started = time.perf_counter()
            check_health(Endpoint(service.address))
            slowest_health = max(slowest_health, time.perf_counter() - started)
            time.sleep(0.5)
    together, rate = running.result()
    same = sum(
        a.files[SEGMENTATION] == b.files[SEGMENTATION] for a, b in zip(alone, together, strict=True)
    )
    print(f"One caller: {60 * alone_rate:.0f} studies a minute.")
    print(
        f"{len(studies)} callers at once: {60 * rate:.0f} a minute ({rate / alone_rate:.2f}×), "
        f"peak memory {watched.peak / 1e9:.2f} GB, slowest health check {slowest_health:.3f} s, "
        f"{same} of {len(studies)} masks identical to the one caller's."
    )
    assert same == len(studies)
    print("\n| Studies in the busiest hour | Replicas of this machine, with one spare |\n|---|---|")
    for hourly in (1_000, 10_000, 50_000):
        print(f"| {hourly:,} | {math.ceil(hourly / (3600 * rate * TARGET_LOAD)) + 1} |")
    return alone


def soak(service: Service, studies: Sequence[Path], expected: list[Result], requests: int) -> None:
    study, turns = studies[0], cycle(zip(studies, expected, strict=True))
    files = contents(study)
    good = messages(files)
    truncated = messages({name: content[:200_000] for name, content in files.items()})
    (reference,) = study.glob("*seg.nii.gz")
    kinds = random.Random(0).choices(list(SOAK_MIX), list(SOAK_MIX.values()), k=requests)

    with Client(service.address) as client, stock_stub(service.address) as stub:

        def call(kind: str) -> None:
            match kind:
                case "good":
                    folder, result = next(turns)
                    assert client.segment(folder).files[SEGMENTATION] == result.files[SEGMENTATION]
                case "measure":
                    assert client.measure(reference)["lesions"]
                case "bad file" | "bad stream":
                    sent = truncated if kind == "bad file" else [*good[:2], *good[1:3]]
                    assert outcome(stub.Segment(iter(sent))) is StatusCode.INVALID_ARGUMENT
                case "dropped":  # in the middle of its upload
                    with stalled(stub, good[:3]):
                        time.sleep(0.03)
                case "cancelled":  # in the queue or at work
                    answers = stub.Segment(iter(good))
                    next(answers)
                    answers.cancel()

        print("\n| Requests | Memory, MB | Open files | Temporary files |\n|---|---|---|---|")
        step = math.ceil(requests / 5)
        for start in range(0, requests, step):
            with ThreadPoolExecutor(4) as threads:
                list(threads.map(call, kinds[start : start + step]))
            eventually(lambda: not service.metric("calls_in_flight"))
            print(
                f"| {min(start + step, requests):,} | {memory(service) / 1e6:,.0f} "
                f"| {total(service, psutil.Process.num_fds):.0f} | {len(service.spooled())} |"
            )
    print(f"\nSent: {dict(Counter(kinds))}.")
    print(f"Logged in all: {dict(Counter(line['outcome'] for line in service.events('call')))}.")
    print(f"Workers replaced: {len(service.events('worker_ended'))}.")


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--callers", type=int, default=CALLERS)
    parser.add_argument("--requests", type=int, default=1000, help="in the soak")
    arguments = parser.parse_args()
    folders = (sorted((arguments.data / split).glob("*/")) for split in ("val", "train"))
    studies = [study for split in folders for study in split][: arguments.callers]
    with running_service("--metrics-port=0", workers=2) as service:
        print(f"Two idle workers and the service: {memory(service) / 1e9:.2f} GB.")
        results = throughput(service, studies)
        if arguments.requests:
            soak(service, studies, results, arguments.requests)


if __name__ == "__main__":
    main()
