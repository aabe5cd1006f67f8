"""The coded terms for our regions, from PS3.16's CID 7150 and CID 7159."""

from pydicom.sr.codedict import codes
from pydicom.sr.coding import Code

from gliomaseg.contract import Region
from gliomaseg.contract.anatomy import Structure

CATEGORY: Code = codes.SCT.MorphologicallyAbnormalStructure
SITE: Code = codes.SCT.Brain
SITES: dict[Structure, Code] = {
    Structure.FRONTAL: codes.SCT.FrontalLobe,
    Structure.TEMPORAL: codes.SCT.TemporalLobe,
    Structure.PARIETAL: codes.SCT.ParietalLobe,
    Structure.OCCIPITAL: codes.SCT.OccipitalLobe,
    Structure.INSULA: codes.SCT.Insula,
    Structure.BASAL_GANGLIA: SITE,  # DICOM's subset of SNOMED CT has no term for them
    Structure.THALAMUS: codes.SCT.Thalamus,
    Structure.INTERNAL_CAPSULE: codes.SCT.InternalCapsule,
    Structure.CORPUS_CALLOSUM: codes.SCT.CorpusCallosum,
    Structure.BRAINSTEM: codes.SCT.BrainStem,
    Structure.CEREBELLUM: codes.SCT.Cerebellum,
}
LATERALITIES = {"left": codes.SCT.Left, "right": codes.SCT.Right, "midline": codes.SCT.Bilateral}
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
