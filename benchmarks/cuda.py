"""Prepared studies with the network on a GPU, and on the same machine's CPU."""

from statistics import median

import numpy as np
import torch

from benchmarks.harness import data_parser, machine, print_table, seconds_of
from gliomaseg.contract import Job, Region
from gliomaseg.core.cases import find_cases
from gliomaseg.core.journal import Journal
from gliomaseg.core.model import Predictor
from gliomaseg.core.model.runtimes import OpenVinoRuntime, TorchRuntime
from gliomaseg.core.pipeline import Pipeline

REPEATS = 5


def main() -> None:
    jobs = [Job(case.files) for case in find_cases(data_parser(__doc__).parse_args().data / "val")]
    pipeline, rows, masks = Pipeline(), [], []
    for runtime in (OpenVinoRuntime.of(pipeline.model), TorchRuntime(pipeline.model, "cuda")):
        pipeline.predictor = Predictor(pipeline.model, runtime)
        first = seconds_of(pipeline.segment, jobs[0])
        journals = [Journal() for _ in jobs]
        masks.append(
            [found.segmentation for found in map(pipeline.examine, jobs, journals)],
        )
        seconds = [seconds_of(pipeline.segment, job) for job in jobs * REPEATS]
        segmenting = median(journal.seconds["segmenting"] for journal in journals)
        rows.append([runtime.name, *(f"{s:.2f}" for s in (first, median(seconds), segmenting))])
    print(f"{machine()}; {torch.cuda.get_device_name()}; {len(jobs)} studies.\n")
    print_table(["Seconds", "The first study", "A warm one", "Of that, segmenting"], rows)
    for region in Region:
        pairs = [(cpu.mask(region), gpu.mask(region)) for cpu, gpu in zip(*masks, strict=True)]
        dice = [2 * (a & b).sum() / total for a, b in pairs if (total := a.sum() + b.sum())]
        print(f"{region.display_name}: the two agree to Dice {np.mean(dice):.3f}.")
    print(f"The GPU's peak memory is {torch.cuda.max_memory_allocated() / 1e9:.2f} GB.")


if __name__ == "__main__":
    main()
