"""The figures in docs/timeline.md: python -m benchmarks.timeline DATA"""

import tempfile
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import click
import numpy as np
from scipy import ndimage

from benchmarks.harness import print_table
from benchmarks.scanner_studies import images_of
from gliomaseg.client import Client, InvalidInput, Result
from gliomaseg.contract import Job, Region
from gliomaseg.core.cases import Case, find_cases
from gliomaseg.core.given_mask import label_map_of
from gliomaseg.core.image import Image, bounding_box
from gliomaseg.core.read import is_label_map
from gliomaseg.training.data.scanner_simulation import acquire, random_motion
from tests.images import saved

# For each later visit: the lesion's size, that of a second one, and the answer.
COURSES = {
    "The same head moved": [(1, 0, "stable")],
    "Growth": [(1.3, 0, "progression")],
    "Shrinkage": [(0.6, 0, "partial")],
    "A new lesion during a response": [(0.6, 0.4, "progression")],
    "Regrowth from a nadir": [(0.6, 0, "partial"), (0.82, 0, "progression")],
}
_COURSE_CASES = 5


def segmented(client: Client, images: dict[str, Image], seed: int | None = None) -> Result:
    """With a seed, after moving the head by up to 10° and 10 mm and slicing it anew."""
    with tempfile.TemporaryDirectory() as folder:
        for name, image in images.items():
            if seed is not None:
                centre = next(iter(images.values())).grid.corners().mean(axis=0)
                motion = random_motion(centre, 10, 10, np.random.default_rng(seed))
                image = acquire(image, motion, tuple(image.grid.spacing))
            saved(image, Path(folder, f"{name}.nii"))
        return client.segment(folder, trust_names=True)


def report_repeatability(client: Client, data: Path) -> dict[str, Result]:
    results, responses, changes, qualities = {}, Counter(), defaultdict(list), []
    for folder in ("val", "heads/low-grade/val", "heads/no-tumour/val"):
        for seed, case in enumerate(find_cases(data / folder)):
            images = images_of(case)
            results[case.name], again = segmented(client, images), segmented(client, images, seed)
            first, second = client.timeline([results[case.name], again]).report["visits"]
            responses[folder, second["imaging_response"]] += 1
            qualities.append(second["registration_quality"])
            if second["imaging_response"] != "stable":
                print(f"  {case.name}: {second['reason']} {second['new_lesions']}")
            for region in Region:
                before, after = (one["volumes_ml"][region]["value"] for one in (first, second))
                if before or after:
                    changes[region].append((before, after))
    print(dict(responses), "least quality", min(qualities))
    rows = []
    for region, pairs in changes.items():
        before, after = np.array(pairs).T
        large = before >= 2
        percents = 100 * np.abs(after / np.maximum(before, 1e-9) - 1)[large]
        small = np.abs(after - before)[~large]
        limits = np.percentile(percents, [50, 95]).round(1)
        rows.append((region.display_name, large.sum(), *limits, np.sort(small).round(2)))
    print_table(["Volume", "Of 2 ml or more", "Median %", "95%", "The others, ml"], rows)
    return results


def quality_of(client: Client, first: Result, second: Result) -> float | str:
    try:
        return client.timeline([first, second]).report["visits"][1]["registration_quality"]
    except InvalidInput as error:
        return str(error).rpartition("(")[2]


def report_people(client: Client, data: Path, results: dict[str, Result]) -> None:
    dated = defaultdict(list)
    for case in find_cases(data / "heads/no-tumour") + find_cases(data / "heads/follow-up"):
        person = Path(case.name).name.removesuffix("-s1").removesuffix("-s2").partition("_002_")[0]
        dated[person].append(case)
    for person, cases in dated.items():
        if len(cases) == 2:
            print(person, quality_of(client, *(segmented(client, images_of(c)) for c in cases)))
    others = [result for name, result in results.items() if not name.endswith("-s1")]
    verdicts = [quality_of(client, *pair) for pair in pairwise(others)]
    taken = [verdict for verdict in verdicts if isinstance(verdict, float)]
    refused = sorted(verdict for verdict in verdicts if isinstance(verdict, str))
    print(f"Different people: {len(refused)} refused, at most {refused[-1]}; taken: {taken}")


def with_lesions(case: Case, *lesions: tuple[float, np.ndarray]) -> dict[str, Image]:
    """The healthy hemisphere and its mirror image, with the tumour pasted in at other sizes.

    Each lesion has a size, and its distance in voxels from the tumour's own centre.
    """
    mask = label_map_of(next(f for f in case.files if is_label_map(f.name)), Job()).values
    centre, middle = np.argwhere(mask.array).mean(axis=0), mask.grid.shape[0] // 2
    soft = ndimage.gaussian_filter(ndimage.binary_dilation(mask.array).astype("f4"), 1)
    images = {}
    for name, image in images_of(case).items():
        own = image.array.astype("f4")
        ill = slice(None, middle) if centre[0] < middle else slice(middle, None)
        array = own.copy()
        array[ill] = own[::-1][ill]
        for size, offset in lesions:
            start = centre - (centre + offset) / size
            share, values = (
                ndimage.affine_transform(one, [1 / size] * 3, start, order=1) for one in (soft, own)
            )
            array += share * (values - array) * (array != 0) * (values != 0)
        images[name] = Image(array, image.grid)
    return images


def one_sided(result: Result) -> bool:
    """One ring or mass, far enough from the midline to have a mirror image of its own."""
    lesions = result.report["lesions"]
    return (
        len(lesions) == 1
        and abs(lesions[0]["location"]["centre_mni_mm"][0]) > 33
        and lesions[0]["volumes_ml"][Region.ENHANCING_TUMOUR] > 8
        and lesions[0]["volumes_ml"][Region.WHOLE_TUMOUR] < 110
    )


def report_courses(client: Client, data: Path) -> None:
    right, count, none = Counter(), 0, np.zeros(3)
    for case in find_cases(data / "val") + find_cases(data / "train"):
        if count == _COURSE_CASES or not one_sided(result := segmented(client, images_of(case))):
            continue
        count += 1
        mask = result.array()[0]
        across = np.array([mask.shape[0] - 1 - 2 * np.argwhere(mask)[:, 0].mean(), 0, 0])
        baseline = segmented(client, with_lesions(case, (0.8, none)))
        for name, steps in COURSES.items():
            later = [
                segmented(
                    client,
                    with_lesions(case, (0.8 * size, none), *[(second, across)] * bool(second)),
                    seed,
                )
                for seed, (size, second, _) in enumerate(steps)
            ]
            visits = client.timeline([baseline, *later]).report["visits"][1:]
            found = [(one["imaging_response"], bool(one["new_lesions"])) for one in visits]
            right[name] += (ok := found == [(answer, bool(new)) for _, new, answer in steps])
            if not ok:
                print(f"  {case.name}, {name}:", [one["reason"] for one in visits])
        # Two small copies, one in front of the other, that grow into each other.
        span = bounding_box(mask)[1]
        apart = np.array([0, 0.27 * (span.stop - span.start), 0])
        pair = [
            segmented(client, with_lesions(case, (s, apart), (s, -apart)), 0) for s in (0.4, 0.7)
        ]
        report = client.timeline(pair).report
        events = {lesion["visits"][1]["event"] for lesion in report["lesions"]}
        last = report["visits"][1]
        right["Merging lesions"] += (
            ok := "merged" in events
            and last["imaging_response"] == "progression"
            and not last["new_lesions"]
        )
        if not ok:
            print(f"  {case.name}, merging:", events, last["reason"])
    print_table(["Course", "Right", "Of"], [(name, n, count) for name, n in right.items()])


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
def main(data: Path) -> None:
    with Client.local() as client:
        report_courses(client, data)
        report_people(client, data, report_repeatability(client, data))


if __name__ == "__main__":
    main()
