import pytest
from pydicom.dataset import Dataset

from gliomaseg.contract import MriSequence
from gliomaseg.core.intake.headers import header_evidence, why_unwanted
from gliomaseg.core.read.dicom.acquisition import acquisition_of


def acquisition(**attributes):
    header = Dataset()
    header.update({"Modality": "MR"} | attributes)
    return acquisition_of(header)


def favoured(description="", **attributes):
    assert why_unwanted(acquisition(**attributes), description, 30) is None
    odds = header_evidence(acquisition(**attributes), description)
    best = max(odds.get(sequence, 0) for sequence in MriSequence)
    return " ".join(sequence for sequence in MriSequence if odds.get(sequence, 0) == best)


@pytest.mark.parametrize(
    ("description", "sequences"),
    [
        ("t1_mprage_sag_p2_iso", "t1 t1c"),
        ("Ax T1 FLAIR", "t1 t1c"),
        ("T1 post-op", "t1 t1c"),
        ("AX T1 PRE", "t1"),
        ("T1 without contrast", "t1"),
        ("t1_se_tra nativ", "t1"),
        ("3D_AX_T1_postcontrast", "t1c"),
        ("+C Ax BRAVO", "t1c"),
        ("sT1W_3D_TFE KM", "t1c"),
        ("T1 pre-op Gd", "t1c"),
        ("T1 post no fatsat", "t1c"),
        ("AX T1 PRE/POST GD", "t1 t1c"),
        ("T2W_TSE", "t2"),
        ("Ax T2 post", "t2"),
        ("t2_tirm_tra_dark-fluid", "flair"),
        ("t2_spc_da-fl_sag", "flair"),
        ("3D FLAIR +C", "flair"),
        ("", "t1 t1c t2 flair"),
        ("Schädel", "t1 t1c t2 flair"),
    ],
)
def test_descriptions(description, sequences):
    assert favoured(description) == sequences


def test_timings():
    assert favoured(RepetitionTime=2300, EchoTime=3, InversionTime=900) == "t1 t1c"
    assert favoured(RepetitionTime=500, EchoTime=10, ContrastBolusAgent="Dotarem") == "t1c"
    assert favoured(RepetitionTime=4000, EchoTime=100, ContrastBolusAgent="Dotarem") == "t2"
    assert favoured(RepetitionTime=9000, EchoTime=100, InversionTime=2500) == "flair"


@pytest.mark.parametrize(
    ("description", "attributes", "reason"),
    [
        ("AAHead_Scout", {}, "localiser"),
        ("", {"ImageType": ["ORIGINAL", "PRIMARY", "LOCALIZER"]}, "localiser"),
        ("ep2d_diff_3scan_trace", {}, "diffusion"),
        ("", {"ScanningSequence": ["EP", "SE"]}, "echo-planar"),
        ("Ax DSC Perfusion", {}, "perfusion"),
        ("Ax T2* GRE", {}, "susceptibility"),
        ("", {"ScanningSequence": "GR", "EchoTime": 20}, "susceptibility"),
        ("", {"ScanningSequence": "SE", "EchoTime": 15, "RepetitionTime": 3000}, "proton"),
        ("post SUB", {}, "subtraction"),
        ("gre_field_mapping", {}, "field map"),
        ("B0map", {}, "field map"),
        ("T2 DWI", {}, "diffusion"),
        ("", {"ScanningSequence": "SE", "AcquisitionContrast": "DIFFUSION"}, "diffusion"),
        ("", {"ImageType": ["ORIGINAL", "PRIMARY", "P", "ND"]}, "phase"),
        ("", {"ImageType": ["DERIVED", "SECONDARY", "PROJECTION IMAGE"]}, "projection"),
        ("", {"Modality": "CT"}, "not an MRI"),
    ],
)
def test_unwanted_series(description, attributes, reason):
    assert reason in why_unwanted(acquisition(**attributes), description, 30)
