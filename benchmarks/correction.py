"""How far a simulated user gets by gestures, and how long each takes to show.

    python -m benchmarks.correction DATA

The user sees the reference. She presses deep in the largest error, and drags until the mean Dice
is best. Where no drag helps, she lets go and tries the next error, which counts as a gesture too.
"""

import time
from pathlib import Path

import numpy as np
from nibabel.affines import apply_affine
from scipy import ndimage

from benchmarks.harness import data_parser, machine, print_table
from gliomaseg.client import Client
from gliomaseg.client.correction import Corrector, Proposal
from gliomaseg.contract import Region
from gliomaseg.contract.gesture import NEVER, STRONGEST, Paint
from gliomaseg.core.cases import find_cases
from gliomaseg.core.image import bounding_box
from tests.service import running_service

DEPTHS = np.array([0, 2, 1, 3], np.uint8)
SHOWN = (0, 1, 3, 5, 10)
DRAG_STEPS = 8  # levels; she is no more exact than this


def dice_of(confusion: np.ndarray) -> np.ndarray:
    """For each region, from counts by our depth and then the reference's, in the last two axes."""
    rows = []
    for outer in range(1, 4):
        shared = confusion[..., outer:, outer:].sum(axis=(-1, -2))
        both = confusion[..., outer:, :].sum(axis=(-1, -2)) + confusion[..., outer:].sum(
            axis=(-1, -2)
        )
        rows.append((2 * shared + 1e-9) / (both + 1e-9))
    return np.stack(rows, axis=-1)


class SimulatedUser:
    def __init__(
        self, corrector: Corrector, mask: np.ndarray, truth: np.ndarray, affine: np.ndarray
    ) -> None:
        self.corrector, self.mask, self.truth, self.affine = corrector, mask, truth, affine
        self.seconds: list[float] = []
        self.tried: list[np.ndarray] = []

    def pairs(self, box: tuple[slice, ...] = ()) -> np.ndarray:
        return 4 * DEPTHS[self.mask[box]] + DEPTHS[self.truth[box]]

    def confusion(self) -> np.ndarray:
        box = bounding_box(self.mask | self.truth)
        return np.bincount(self.pairs(box).ravel("K"), minlength=16).reshape(4, 4)

    def gesture(self) -> None:
        if (voxel := self._worst_error()) is None:
            return
        tissue = list(Paint)[DEPTHS[self.truth[*voxel]]]
        start = time.perf_counter()
        proposal = self.corrector.propose(self.mask, tissue, [apply_affine(self.affine, voxel)])
        self.seconds.append(time.perf_counter() - start)
        dice = self._dice_by_level(proposal)[::DRAG_STEPS]
        self.tried.append(voxel)
        if dice.max() > dice_of(self.confusion()).mean():
            self.mask = proposal.applied(self.mask, (dice.argmax() * DRAG_STEPS + 0.5) / STRONGEST)

    def _worst_error(self) -> np.ndarray | None:
        """Its deepest voxel. An error's size counts against its region's, as in Dice."""
        box = bounding_box(self.mask | self.truth, margin=2)
        ours, wanted = DEPTHS[self.mask[box]], DEPTHS[self.truth[box]]
        corner, worst, chosen = np.array([span.start for span in box]), 0.0, None
        for outer in range(3):
            own, true = ours > outer, wanted > outer
            for error in (own & ~true, true & ~own):
                for voxel in self.tried:
                    error[*(slice(max(i - 3, 0), max(i + 4, 0)) for i in voxel - corner)] = False
                # Its thickness times its volume, in the 15 mm around each voxel.
                density = ndimage.uniform_filter(error.astype(np.float32), 5) * error
                weight = ndimage.uniform_filter(density, 15) * density
                if (size := weight.max() / (own.sum() + true.sum() + 1)) > worst:
                    worst, chosen = size, corner + np.unravel_index(weight.argmax(), weight.shape)
        return chosen

    def _dice_by_level(self, proposal: Proposal) -> np.ndarray:
        may = proposal.levels != NEVER
        keys = 16 * proposal.levels[may].astype(int) + self.pairs(proposal.box)[may]
        moved = np.bincount(keys, minlength=16 * NEVER).reshape(-1, 4, 4).cumsum(axis=0)
        confusion = self.confusion() - moved
        confusion[:, DEPTHS[proposal.label]] += moved.sum(axis=1)
        return dice_of(confusion).mean(axis=-1)


def simulate(client: Client, folder: Path) -> tuple[np.ndarray, list[float]]:
    """Dice by case, gesture and region, and the seconds that each proposal took."""
    dice, seconds = [], []
    for case in find_cases(folder):
        scans = {file.name: file.path for file in case.files if file not in case.references}
        result = client.segment(
            scans, reference=case.references[0].path, outputs=["guide", "images"]
        )
        mask, affine = result.array()
        user = SimulatedUser(
            client.corrector(result), mask, result.array("images/reference_seg")[0], affine
        )
        dice.append([dice_of(user.confusion())])
        for _ in range(max(SHOWN)):
            user.gesture()
            dice[-1].append(dice_of(user.confusion()))
        seconds += user.seconds
    return np.array(dice), seconds


def main() -> None:
    data = data_parser(__doc__).parse_args().data
    with running_service() as service, Client(service.address) as client:
        dice, seconds = simulate(client, data / "val")
    rows = [[count, *(f"{mean:.3f}" for mean in dice[:, count].mean(axis=0))] for count in SHOWN]
    print_table(["Simulated gestures", *(region.display_name for region in Region)], rows)
    middle, slow = np.percentile(seconds, (50, 95))
    print(f"A proposal through the service: median {middle:.3f} s, 95% {slow:.3f} s; {machine()}")


if __name__ == "__main__":
    main()
