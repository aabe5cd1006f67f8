"""Reading a DICOM study and writing its results: `python -m benchmarks.dicom DATA`."""

import argparse
import io
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import highdicom
import numpy as np
import pydicom
import SimpleITK as sitk

from benchmarks.scanner_studies import images_of
from gliomaseg.contract import Region
from gliomaseg.core.cases import find_cases
from gliomaseg.core.read import read_label_map
from gliomaseg.core.read.dicom import find_series
from gliomaseg.core.write import Findings
from gliomaseg.core.write.dicom import result_files, terms
from gliomaseg.core.write.dicom.derivation import Derivation
from gliomaseg.core.write.dicom.rtstruct import rtstruct_files
from gliomaseg.core.write.dicom.seg import encode_seg, make_seg
from tests.dicom_fixtures import findings_for, plane_affine, source_files, write_study


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    print("| Work, on four 1 mm series | Median CPU seconds |\n|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name, work in _tasks(arguments.data, Path(folder)):
            work()
            seconds = statistics.median(_cpu_seconds(work) for _ in range(arguments.repeats))
            print(f"| {name} | {seconds:.2f} |", flush=True)


def _tasks(data: Path, folder: Path) -> Iterator[tuple[str, Callable[[], object]]]:
    case = find_cases(data / "val")[0]
    axial = plane_affine("axial")
    images = {name: image.oriented_like(axial) for name, image in images_of(case).items()}
    classic = write_study(images, folder / "classic")
    yield "Read, classic", partial(_read, classic)
    yield "Read, classic, by SimpleITK", partial(_read_by_itk, classic)
    yield "Read, classic, by highdicom", partial(_read_by_highdicom, classic)
    yield "Read, enhanced", partial(_read, write_study(images, folder / "enhanced", enhanced=True))
    for syntax, program in (("JPEG lossless", "dcmcjpeg"), ("RLE", "dcmcrle")):
        if compress := shutil.which(program):
            (one := folder / program / "series").mkdir(parents=True)
            for path in (classic / "SE2").iterdir():
                subprocess.run([compress, path, one / path.name], check=True)
            yield f"Read one series, {syntax}", partial(_read, one)
            if syntax == "RLE":  # pydicom decodes JPEG only through GDCM or a GPL library
                yield "Read one series, RLE, by highdicom", partial(_read_by_highdicom, one.parent)

    labels = read_label_map(case.references[0]).segmentation().labels.oriented_like(axial)
    findings = findings_for(classic / "SE2", labels.array)
    yield "Write SEG, SR and key images", partial(result_files, findings)
    yield "Write the SEG alone", lambda: encode_seg(made := Derivation(findings), make_seg(made))
    yield "Write the SEG alone, by highdicom", partial(_seg_by_highdicom, findings)
    yield "Write the RTSTRUCT", partial(rtstruct_files, findings)


def _read(folder: Path) -> None:
    for series in find_series(source_files(folder)):
        series.read()


def _read_by_itk(folder: Path) -> None:
    for series in folder.iterdir():
        sitk.ReadImage(sitk.ImageSeriesReader.GetGDCMSeriesFileNames(str(series)))


def _read_by_highdicom(folder: Path) -> None:
    for series in folder.iterdir():
        highdicom.get_volume_from_series([pydicom.dcmread(path) for path in series.iterdir()])


def _seg_by_highdicom(findings: Findings) -> None:
    paths = findings.study.scans[findings.study.anchor].series.files
    segments = [
        highdicom.seg.SegmentDescription(
            number, region, terms.CATEGORY, terms.TYPES[region], "MANUAL"
        )
        for number, region in enumerate(Region, 1)
    ]
    highdicom.seg.Segmentation(
        [pydicom.dcmread(path, stop_before_pixels=True) for path in paths],
        np.stack([findings.segmentation.mask(region).T for region in Region], axis=-1),
        "BINARY",
        segments,
        *(highdicom.UID(), 1, highdicom.UID(), 1, "maker", "model", "version", "serial"),
        omit_empty_frames=False,
    ).save_as(io.BytesIO())


def _cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


if __name__ == "__main__":
    main()
