"""The sequences that go in and the regions that come out."""

from collections.abc import Collection
from enum import IntEnum, StrEnum


class MriSequence(StrEnum):
    T1 = "t1"
    T1C = "t1c"
    T2 = "t2"
    FLAIR = "flair"

    @property
    def display_name(self) -> str:
        return "T1c" if self is MriSequence.T1C else self.name


class Label(IntEnum):
    """Voxel values of our label maps; zero is everything else."""

    NECROSIS = 1
    OEDEMA = 2
    ENHANCING = 3
    CAVITY = 4  # of a resection; outside every region


class Region(StrEnum):
    """The nested regions, outermost first."""

    WHOLE_TUMOUR = "whole_tumour"
    TUMOUR_CORE = "tumour_core"
    ENHANCING_TUMOUR = "enhancing_tumour"

    @property
    def display_name(self) -> str:
        return self.value.replace("_", " ").capitalize()

    @property
    def labels(self) -> tuple[Label, ...]:
        """The labels inside this region, starting with the one that no inner region has."""
        outermost_first = (Label.OEDEMA, Label.NECROSIS, Label.ENHANCING)
        return outermost_first[list(Region).index(self) :]

    @property
    def colour(self) -> tuple[int, int, int]:
        """sRGB from the Okabe-Ito palette, which colour-blind readers can tell apart."""
        return {
            Region.WHOLE_TUMOUR: (86, 180, 233),
            Region.TUMOUR_CORE: (240, 228, 66),
            Region.ENHANCING_TUMOUR: (213, 94, 0),
        }[self]


class Lobe(StrEnum):
    FRONTAL = "frontal"
    TEMPORAL = "temporal"
    PARIETAL = "parietal"
    OCCIPITAL = "occipital"
    INSULA = "insula"
    DEEP = "deep"
    POSTERIOR_FOSSA = "posterior fossa"


class Structure(StrEnum):
    """The lobes, with the last two divided."""

    FRONTAL = "frontal"
    TEMPORAL = "temporal"
    PARIETAL = "parietal"
    OCCIPITAL = "occipital"
    INSULA = "insula"
    BASAL_GANGLIA = "basal ganglia"
    THALAMUS = "thalamus"
    INTERNAL_CAPSULE = "internal capsule"
    CORPUS_CALLOSUM = "corpus callosum"
    BRAINSTEM = "brainstem"
    CEREBELLUM = "cerebellum"

    @property
    def lobe(self) -> Lobe:
        if self in (Structure.BRAINSTEM, Structure.CEREBELLUM):
            return Lobe.POSTERIOR_FOSSA
        return Lobe(self.value) if self.value in list(Lobe) else Lobe.DEEP


def assessable_regions(sequences: Collection[MriSequence]) -> tuple[Region, ...]:
    """Enhancement shows only after contrast, so it cannot be judged without a T1c."""
    if MriSequence.T1C in sequences:
        return tuple(Region)
    return (Region.WHOLE_TUMOUR, Region.TUMOUR_CORE)


def key_sequences(present: Collection[str]) -> tuple[MriSequence, MriSequence]:
    """The ones that best show enhancement, and the whole tumour."""
    fluid = MriSequence.FLAIR if MriSequence.FLAIR in present else MriSequence.T2
    others = (MriSequence.T1C, MriSequence.T2, MriSequence.T1)
    return next((s for s in others if s in present and s is not fluid), fluid), fluid
