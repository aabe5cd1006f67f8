"""Synthetic MR series. Geometry is worked out here from the standard, apart from the reader's."""

import numpy as np
from pydicom.dataset import Dataset, FileMetaDataset
from pydicom.uid import EnhancedMRImageStorage, ExplicitVRLittleEndian, MRImageStorage, generate_uid
from pydicom.valuerep import format_number_as_ds
from scipy.spatial.transform import Rotation

from gliomaseg.contract import MriSequence, Region, SourceFile
from gliomaseg.core.image import Image, Scan, Segmentation, Study
from gliomaseg.core.read.dicom import find_series
from gliomaseg.core.write import Findings
from tests.reports import report_of


def uid(*words):
    """The same UID for the same words."""
    return generate_uid(entropy_srcs=[repr(words)])


STUDY_UID = uid("study")
HEADERS = {
    MriSequence.T1: {"SeriesDescription": "t1_se", "RepetitionTime": 550, "EchoTime": 9},
    MriSequence.T1C: {
        "SeriesDescription": "t1_se_post",
        "RepetitionTime": 550,
        "EchoTime": 9,
        "ContrastBolusAgent": "Gadolinium",
    },
    MriSequence.T2: {"SeriesDescription": "t2_tse", "RepetitionTime": 5000, "EchoTime": 100},
    MriSequence.FLAIR: {
        "SeriesDescription": "t2_flair",
        "RepetitionTime": 9000,
        "EchoTime": 110,
        "InversionTime": 2500,
        "ScanningSequence": ["SE", "IR"],
    },
}
# Columns: the RAS directions along a row, down a column and through the slices.
PLANES = {
    "axial": np.diag([-1.0, -1.0, 1.0]),
    "sagittal": np.array([[0, 0, 1.0], [-1, 0, 0], [0, -1, 0]]),
    "coronal": np.array([[-1.0, 0, 0], [0, 0, -1], [0, -1, 0]]),
    "oblique": Rotation.from_euler("xyz", (21, -13, 8), degrees=True).as_matrix() * [-1, -1, 1],
}


def plane_affine(plane, spacing=(0.9, 1.1, 3.0), origin=(31.5, 42.25, -17.0)):
    affine = np.eye(4)
    affine[:3, :3] = PLANES[plane] * spacing
    affine[:3, 3] = origin
    return affine


def numbered_image(plane="axial", shape=(19, 14, 9)):
    """Unequal sides and spacings, and another value in each voxel."""
    array = np.arange(1, np.prod(shape) + 1, dtype=np.uint16).reshape(shape, order="F")
    return Image.from_affine(array, plane_affine(plane))


def source_files(folder):
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return tuple(SourceFile(path.relative_to(folder).as_posix(), path) for path in paths)


def write_study(images, folder, *, blank=False, **options):
    """A series for each of {MriSequence: Image}, numbered 1 (T1), 2 (T1c), 3 (T2), 4 (FLAIR).

    With `blank`, no header says which is which. Gives the folder.
    """
    for sequence, image in images.items():
        number = list(MriSequence).index(sequence) + 1
        headers = {} if blank else HEADERS[sequence]
        write_series(image, folder / f"SE{number}", number=number, **headers | options)
    return folder


def write_series(image, folder, **options):
    """Write `series_datasets(image, **options)` into the folder, and give the paths."""
    return save(series_datasets(image, **options), folder)


def save(datasets, folder):
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"IM{ds.get('SeriesNumber') or 0}_{i:04}" for i, ds in enumerate(datasets)]
    for dataset, path in zip(datasets, paths, strict=True):
        dataset.save_as(path, enforce_file_format=True)
    return paths


def series_datasets(image, *, number=1, enhanced=False, study_uid=STUDY_UID, **attributes):
    """The image as MR instances whose slices run along its last axis.

    `attributes` are DICOM keywords in their classic form, such as `EchoTime=90`; None leaves one
    out. Values that do not fit 16 bits are stored with a rescale slope and intercept.
    """
    stored, rescale = _stored_values(image.array)
    lps = np.diag([-1, -1, 1, 1]) @ image.grid.affine
    spacing = image.grid.spacing
    series_uid = attributes.get("SeriesInstanceUID") or uid(study_uid, number)
    common = {
        "SpecificCharacterSet": "ISO_IR 192",
        "ImageType": ["ORIGINAL", "PRIMARY", "M", "NONE"],
        "SOPClassUID": MRImageStorage,
        "Modality": "MR",
        "Manufacturer": "Synthetic",
        "PatientName": "Synthetic^Phantom",
        "PatientID": "SYNTHETIC",
        "PatientPosition": "HFS",
        "BodyPartExamined": "BRAIN",
        "StudyInstanceUID": study_uid,
        "StudyDate": "20240102",
        "StudyTime": "090000",
        "StudyID": "1",
        "SeriesInstanceUID": series_uid,
        "SeriesNumber": number,
        "FrameOfReferenceUID": uid(study_uid, "frame"),
        "ScanningSequence": "SE",
        "SequenceVariant": "NONE",
        "MRAcquisitionType": "2D" if spacing[2] > 2 else "3D",
        **dict.fromkeys(("PatientBirthDate", "PatientSex", "AccessionNumber", "ScanOptions"), ""),
        **dict.fromkeys(("ReferringPhysicianName", "PositionReferenceIndicator"), ""),
        **dict.fromkeys(("RepetitionTime", "EchoTime", "EchoTrainLength"), ""),
        "ImageOrientationPatient": _decimals((lps[:3, :2] / spacing[:2]).T.ravel()),
        "PixelSpacing": _decimals(spacing[1::-1]),  # between rows first
        "SliceThickness": _decimals(spacing[2:]),
        "Rows": stored.shape[1],
        "Columns": stored.shape[0],
        "SamplesPerPixel": 1,
        "PhotometricInterpretation": "MONOCHROME2",
        "BitsAllocated": 16,
        "BitsStored": 16,
        "HighBit": 15,
        "PixelRepresentation": int(stored.dtype.kind == "i"),
        **rescale,
    }
    slices = [
        common
        | {
            "SOPInstanceUID": uid(series_uid, k),
            "InstanceNumber": k + 1,
            "ImagePositionPatient": _decimals((lps @ (0, 0, k, 1))[:3]),
            "PixelData": stored[:, :, k].tobytes(order="F"),
        }
        | attributes
        for k in range(stored.shape[2])
    ]
    return [_instance(fields) for fields in ([_enhanced(slices)] if enhanced else slices)]


def _enhanced(slices):
    top = dict(slices[0])

    def group(*keywords, **renamed):
        names = {keyword: keyword for keyword in keywords} | renamed
        fields = {new: top.pop(old, None) for new, old in names.items()}
        item = item_of(**{name: value for name, value in fields.items() if value != ""})
        return [item] if item else None

    agent = top.pop("ContrastBolusAgent", None)
    shared = item_of(
        PlaneOrientationSequence=group("ImageOrientationPatient"),
        PixelMeasuresSequence=group("PixelSpacing", "SliceThickness"),
        PixelValueTransformationSequence=group("RescaleSlope", "RescaleIntercept"),
        MRTimingAndRelatedParametersSequence=group("RepetitionTime", "FlipAngle"),
        MREchoSequence=group(EffectiveEchoTime="EchoTime"),
        MRModifierSequence=group(InversionTimes="InversionTime"),
        MRImageFrameTypeSequence=[item_of(FrameType=top["ImageType"])],
        ContrastBolusUsageSequence=agent and [item_of(ContrastBolusAgentAdministered="YES")],
    )
    per_frame = [
        item_of(
            FrameContentSequence=[item_of(StackID="1", InStackPositionNumber=k + 1)],
            PlanePositionSequence=[item_of(ImagePositionPatient=fields["ImagePositionPatient"])],
        )
        for k, fields in enumerate(slices)
    ]
    return top | {
        **dict.fromkeys(("ImagePositionPatient", "ScanningSequence", "SequenceVariant")),
        "SOPClassUID": EnhancedMRImageStorage,
        "EchoPulseSequence": "SPIN",
        "NumberOfFrames": len(slices),
        "SharedFunctionalGroupsSequence": [shared],
        "PerFrameFunctionalGroupsSequence": per_frame,
        "PixelData": b"".join(fields["PixelData"] for fields in slices),
    }


def item_of(**fields):
    dataset = Dataset()
    dataset.update({keyword: value for keyword, value in fields.items() if value is not None})
    return dataset


def _instance(fields):
    dataset = item_of(**fields)
    dataset["PixelData"].VR = "OW"
    dataset.file_meta = FileMetaDataset()
    dataset.file_meta.TransferSyntaxUID = ExplicitVRLittleEndian
    return dataset


def _stored_values(array):
    for dtype in (np.uint16, np.int16):
        if np.array_equal(stored := array.astype(dtype), array):
            return stored, {}
    low = float(array.min())
    slope = (float(array.max()) - low) / 65535 or 1.0
    rescale = {"RescaleSlope": _decimals([slope]), "RescaleIntercept": _decimals([low])}
    return np.rint((array - low) / slope).clip(0, 65535).astype(np.uint16), rescale


def _decimals(numbers):
    return [format_number_as_ds(round(float(number), 9) + 0.0) for number in numbers]


def findings_for(folder, labels, *, regions=tuple(Region), edited=False, model_hash="ab" * 32):
    """What the pipeline would hold had it found `labels` in the folder's one series."""
    (series,) = find_series(source_files(folder))
    image = series.read()
    segmentation = Segmentation(Image(np.asfortranarray(labels, np.uint8), image.grid), regions)
    present = [MriSequence.T1C] * (Region.ENHANCING_TUMOUR in regions) + [MriSequence.T2]
    scans = dict.fromkeys(present, Scan(image, series.name, "given", series))
    study = Study(scans, dict.fromkeys(present, image))
    report = report_of(
        study, segmentation, model={"id": "test-model", "hash": model_hash}, edited=edited
    )
    return Findings(study, segmentation, None, {}, report)


def read_folder(folder):
    """The image of the folder's one series."""
    (series,) = find_series(source_files(folder))
    return series.read()


def assert_same_image(found, expected, tolerance_mm=1e-3):
    """The same values at the same places in the patient, in whatever axis order."""
    found = found.oriented_like(expected.grid.affine)
    np.testing.assert_array_equal(found.array, expected.array)
    np.testing.assert_allclose(
        found.grid.corners(), expected.grid.corners(), atol=tolerance_mm, rtol=0
    )


def _tumour():
    """Off centre, with a ring, a satellite and a voxel on the edge; no frame fills whole bytes."""
    i, j, k = np.indices((37, 29, 9))
    reach = np.sqrt((i - 14) ** 2 + (1.3 * (j - 16)) ** 2 + (3.5 * (k - 3)) ** 2)
    labels = np.select([reach < 5, reach < 8, reach < 12], [1, 3, 2]).astype(np.uint8)
    labels[30:34, 2:5, 6:8] = 2
    labels[-1, -1, -1] = 3
    return labels


TUMOUR = _tumour()


def tumour_findings(
    folder, *, labels=TUMOUR, plane="axial", regions=tuple(Region), edited=False, **options
):
    """Write a small series into the folder, and give the findings of `labels` in it."""
    write_series(numbered_image(plane, labels.shape), folder, **options)
    return findings_for(folder, labels, regions=regions, edited=edited)
