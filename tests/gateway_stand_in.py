"""The gateway around a stand-in for the model, which a study's description can make misbehave.

Run as `python -m tests.gateway_stand_in gateway ...`. The images here are 2 × 2 and synthetic.
"""

import os
import signal
import sys
import time
from io import BytesIO
from pathlib import Path

from pydicom import Dataset, dcmread
from pydicom.dataset import FileMetaDataset
from pydicom.uid import (
    Comprehensive3DSRStorage,
    ExplicitVRLittleEndian,
    MRImageStorage,
    SegmentationStorage,
    generate_uid,
)

from gliomaseg.contract.errors import NotBrainMri

PATIENT_NAME, PATIENT_ID = "Synthetic^Quillfeather", "SYN-70412"


def tiny_instance(study_uid, sop_class=MRImageStorage, **attributes):
    dataset = Dataset()
    dataset.file_meta = FileMetaDataset()
    dataset.file_meta.TransferSyntaxUID = ExplicitVRLittleEndian
    dataset.SOPClassUID, dataset.SOPInstanceUID = sop_class, generate_uid()
    dataset.StudyInstanceUID, dataset.SeriesInstanceUID = study_uid, generate_uid()
    dataset.PatientName, dataset.PatientID = PATIENT_NAME, PATIENT_ID
    dataset.Modality, dataset.StudyDescription, dataset.SeriesDescription = "MR", "", ""
    dataset.Rows = dataset.Columns = 2
    dataset.BitsAllocated, dataset.PixelData = 8, bytes(4)
    dataset.update(attributes)
    return dataset


def encoded(dataset):
    buffer = BytesIO()
    dataset.save_as(buffer, enforce_file_format=True)
    return buffer.getvalue()


class StandIn:
    """A backend, in the place of the pipeline."""

    def __init__(self, model, warm_up):
        pass

    def describe_model(self):
        return {"hash": "0"}

    def segment(self, job, on_progress):
        on_progress("reading")
        images = [dcmread(file.path) for file in job.files]
        match images[0].StudyDescription:
            case "crash":
                os.kill(os.getpid(), signal.SIGKILL)
            case "refuse":
                raise NotBrainMri("The study is not a brain MRI.")
            case "raise":
                print(PATIENT_NAME, file=sys.stderr, flush=True)
                raise ValueError(f"{PATIENT_NAME} {PATIENT_ID}")
            case "await":
                while not Path(images[0].ImageComments).exists():
                    time.sleep(0.02)
        used = sorted(i.SOPInstanceUID for i in images if i.SeriesDescription != "unused")
        results = {
            modality: tiny_instance(
                images[0].StudyInstanceUID,
                sop_class,
                Modality=modality,
                SOPInstanceUID=generate_uid(entropy_srcs=[modality, *used]),
                ImagesInAcquisition=len(used),
            )
            for modality, sop_class in (
                ("SR", Comprehensive3DSRStorage),
                ("SEG", SegmentationStorage),
            )
        }
        return {f"dicom/{m}.dcm": encoded(d) for m, d in results.items()}


if __name__ == "__main__":
    from gliomaseg.client.cli import main
    from gliomaseg.server.gateway import node

    node.load_pipeline = StandIn
    main()
