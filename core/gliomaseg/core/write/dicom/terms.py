"""The coded terms for our regions, from PS3.16's CID 7150 and CID 7159."""

from pydicom.sr.codedict import codes
from pydicom.sr.coding import Code

from gliomaseg.contract import Region

CATEGORY: Code = codes.SCT.MorphologicallyAbnormalStructure
SITE: Code = codes.SCT.Brain
ALGORITHM_FAMILY: Code = codes.DCM.ArtificialIntelligence
TYPES: dict[Region, Code] = {
    Region.WHOLE_TUMOUR: codes.SCT.Mass,  # with its oedema, so not all of it is neoplasm
    Region.TUMOUR_CORE: codes.SCT.NeoplasmPrimary,
    Region.ENHANCING_TUMOUR: codes.SCT.Neoplasm,
}
# DICOM's subset of SNOMED CT has no term for enhancement.
MODIFIERS = {Region.ENHANCING_TUMOUR: Code("C113842", "NCIt", "Enhancing Lesion")}
# Nor for a resection cavity, so this code is our own (PS3.3 8.2).
CAVITY = Code("CAVITY", "99GLIOMASEG", "Resection cavity")
SEGMENTATION = Code("113076", "DCM", "Segmentation")
SOURCE_IMAGE: Code = codes.DCM.SourceImageForImageProcessingOperation
