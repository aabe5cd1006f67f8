"""What ties an object of ours to its patient and study."""

from collections.abc import Sequence
from copy import deepcopy
from datetime import datetime
from importlib.metadata import version
from io import BytesIO

from pydicom.config import IGNORE
from pydicom.datadict import dictionary_VR
from pydicom.dataelem import DataElement
from pydicom.dataset import Dataset
from pydicom.uid import UID

from gliomaseg.contract import MANUFACTURER
from gliomaseg.core.read.dicom.instance import Instance, parsing
from gliomaseg.core.write.dicom.elements import derived_uid, item, plain

VERSION = version("gliomaseg")
# Type 2: present in a result even if an anonymiser removed them from its source.
_ALWAYS_COPIED = (
    *("PatientName", "PatientID", "PatientBirthDate", "PatientSex", "StudyInstanceUID"),
    *("StudyDate", "StudyTime", "StudyID", "AccessionNumber", "ReferringPhysicianName"),
)
_COPIED_IF_SET = (
    *("SpecificCharacterSet", "IssuerOfPatientID", "StudyDescription", "PatientAge"),
    *("DeidentificationMethod", "DeidentificationMethodCodeSequence"),
)
_TEXT_VRS = ("PN", "LO", "SH")


def patient_and_study(source: Instance, name: str) -> Dataset:
    """Text keeps its bytes and character set, so that a PACS sees the very same name and ID.

    Raises:
        UnreadableFile: These attributes are damaged. The message calls the source `name`.
    """
    header, dataset = source.top_level(), Dataset()
    with parsing(f"The patient or study in {name}"):
        for keyword in (*_ALWAYS_COPIED, *_COPIED_IF_SET):
            # Before its first use an element is not yet decoded, which may lose bytes.
            raw, vr = header.get_item(keyword), dictionary_VR(keyword)
            if not header.get(keyword):
                if keyword in _ALWAYS_COPIED:
                    setattr(dataset, keyword, "")
            elif vr in _TEXT_VRS:
                dataset.add(DataElement(keyword, vr, raw.value, validation_mode=IGNORE))
            else:
                dataset.add(header[keyword])
        if header.get("PatientIdentityRemoved") == "YES":
            dataset.PatientIdentityRemoved = "YES"
            if "DeidentificationMethodCodeSequence" not in dataset:
                dataset.setdefault("DeidentificationMethod", "As the source images")
        # Some damage shows only when a value is written.
        deepcopy(dataset).save_as(BytesIO(), implicit_vr=False, little_endian=True)
    return dataset


def new_instance(identity: Dataset, sop_class: UID, modality: str, now: datetime) -> Dataset:
    """With its patient, study, maker and times. The caller adds its UIDs and its series."""
    date, time = f"{now:%Y%m%d}", f"{now:%H%M%S}"
    dataset = item(
        SOPClassUID=sop_class,
        InstanceCreationDate=date,
        InstanceCreationTime=time,
        Modality=modality,
        SeriesDate=date,
        SeriesTime=time,
        Manufacturer=MANUFACTURER,
        SoftwareVersions=VERSION,
    )
    if modality != "RTSTRUCT":
        dataset.ContentDate, dataset.ContentTime = date, time
    dataset.update(deepcopy(identity))
    return dataset


def own_series(
    source: Instance, sop_class: UID, modality: str, number: int, title: str, facts: Sequence[str]
) -> Dataset:
    """The one instance of a new series in the study of `source`. Its UIDs follow from `facts`."""
    identity = patient_and_study(source, source.file.name)
    dataset = new_instance(identity, sop_class, modality, datetime.now())
    roots = identity.StudyInstanceUID, str(number), *facts
    dataset.SOPInstanceUID, dataset.InstanceNumber = derived_uid(*roots), 1
    dataset.SeriesInstanceUID, dataset.SeriesNumber = derived_uid(*roots, "series"), number
    dataset.SeriesDescription = plain(title)
    return dataset
