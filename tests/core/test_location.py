"""Lobes, VASARI features, MNI space and the midline shift."""

from dataclasses import replace

import numpy as np
import pytest
import SimpleITK as sitk
from nibabel.affines import apply_affine, from_matvec

from gliomaseg.contract import Job, Region, SourceFile
from gliomaseg.contract.anatomy import Structure
from gliomaseg.core.image import Image, Segmentation, moved
from gliomaseg.core.intake import take_in
from gliomaseg.core.journal import Journal
from gliomaseg.core.measure import Placement, measure, midline_shift
from gliomaseg.core.model.anatomy import anatomy_at, standard_to_mni
from gliomaseg.core.write import encode_segmentation
from gliomaseg.core.write.mni import mni_files
from tests.images import affine_of, bent, centre_mm, dice, loaded
from tests.reports import findings_of

IN_MNI = Placement(np.linalg.inv(standard_to_mni()))
AFFINE = from_matvec(2 * np.eye(3), (-90, -120, -70))
POINTS = apply_affine(AFFINE, np.moveaxis(np.indices((91, 106, 81)), 0, -1))


def balls(*parts, regions=tuple(Region)):
    """Each is a centre in MNI space, a radius and a label."""
    labels = np.zeros(POINTS.shape[:3], np.uint8)
    for centre, radius, label in parts:
        labels[np.linalg.norm(POINTS - centre, axis=-1) <= radius] = label
    return Segmentation(Image.from_affine(labels, AFFINE), regions)


@pytest.mark.parametrize(
    ("centre", "lobe", "structure"),
    [
        ((28, 40, 25), "frontal", "frontal"),
        ((-52, -12, -20), "temporal", "temporal"),
        ((35, -55, 48), "parietal", "parietal"),
        ((-22, -90, 5), "occipital", "occipital"),
        ((38, 6, -2), "insula", "insula"),
        ((-12, -19, 7), "deep", "thalamus"),
        ((25, 3, 0), "deep", "basal ganglia"),
        ((-26, -64, -38), "posterior fossa", "cerebellum"),
        ((0, -26, -32), "posterior fossa", "brainstem"),
    ],
)
def test_well_known_places_in_any_pose(centre, lobe, structure):
    motion = affine_of(degrees=(25, -40, 70))
    mask = Segmentation(moved(balls((centre, 6, 2)).labels, motion))
    found = measure(mask, Placement(IN_MNI.to_standard @ np.linalg.inv(motion)))
    where = found["lesions"][0]["location"]
    assert (where["lobe"], found["vasari"]["F1"]) == (lobe, structure)
    assert where["centre_mni_mm"] == pytest.approx(centre, abs=1)
    assert sum(where["shares"].values()) == pytest.approx(1, abs=0.03)


def test_what_a_lesion_touches_and_crosses():
    def facts(centre, radius, shift=0):
        found = measure(balls((centre, radius, 2)), replace(IN_MNI, midline_shift_mm=shift))
        where = found["lesions"][0]["location"]
        return where["touches_ventricle"], where["touches_cortex"], where["crosses_midline"]

    assert facts((50, -55, 40), 10) == (False, True, False)
    assert facts((16, -12, 26), 7) == (True, False, False)
    assert facts((10, 35, 30), 20)[2]
    assert not facts((10, 35, 30), 20, shift=-8)[2]  # it has only pushed the midline


def test_vasari_of_a_ring_with_a_satellite_and_a_second_lesion():
    ring = [((35, 20, 20), 28, 2), ((35, 20, 20), 18, 3), ((35, 20, 20), 13, 1)]
    parts = [*ring, ((35, 44, 20), 3, 3), ((-40, -60, 30), 7, 2)]
    found = measure(balls(*parts), IN_MNI)["vasari"]
    expected = {"F2": "right", "F5": "6-33%", "F6": "none", "F7": "6-33%", "F14": "68-95%"}
    assert found.items() >= (expected | {"F9": "yes", "F23": "no", "F24": "yes"}).items()
    outline = measure(balls(ring[0], regions=tuple(Region)[:1]), IN_MNI)["vasari"]
    assert {"F5", "F6", "F7", "F14", "F23", "F24"}.isdisjoint(outline) and outline["F9"] == "no"


def test_itk_makes_the_same_mni_mask_with_the_transform(phantom, tmp_path):
    to_mni = affine_of((1.1, 0.9, 1.05), (10, -5, 8), (3, -20, 9))
    files = mni_files(findings_of(phantom.images, phantom.truth, to_mni=to_mni.tolist()))
    for name, content in (files | {"own.nii.gz": encode_segmentation(phantom.truth)}).items():
        (tmp_path / name.removeprefix("mni/")).write_bytes(content)
    ours, own = (sitk.ReadImage(tmp_path / name) for name in ("segmentation.nii.gz", "own.nii.gz"))
    transform = sitk.ReadTransform(tmp_path / "to_mni.tfm")
    theirs = sitk.Resample(own, ours, transform, sitk.sitkNearestNeighbor)
    assert dice(*(sitk.GetArrayFromImage(image) == 3 for image in (ours, theirs))) > 0.999
    mask, truth = loaded(files["mni/segmentation.nii.gz"]), phantom.truth.labels
    expected = apply_affine(to_mni, centre_mm(truth.array != 0, truth.grid.affine))
    assert centre_mm(mask.get_fdata() != 0, mask.affine) == pytest.approx(expected, abs=0.3)


def test_the_network_knows_the_atlas(shared_data):
    from gliomaseg.training.heads.anatomy import atlas_labels
    from gliomaseg.training.heads.atlas import Atlas

    labels, zones = atlas_labels(shared_data / "sri24")
    voxels = np.argwhere(zones["brain"])[::47]
    to_standard = Atlas(shared_data / "sri24/spgr.nii.gz").to_standard
    found = anatomy_at(apply_affine(to_standard @ labels.grid.affine, voxels))
    for index, structure in enumerate(Structure):
        assert dice(found.structures == index, labels.array[*voxels.T] == index) > 0.7, structure


def test_a_known_shift_is_recovered_in_a_real_brain(shared_data):
    folder = sorted(path for path in (shared_data / "original").iterdir() if path.is_dir())[0]
    study = take_in(Job(tuple(map(SourceFile.at, folder.iterdir()))), Journal())
    for mm in (-11, 0, 5):
        assert midline_shift(bent(study, mm)) == pytest.approx(mm, abs=1.5)
    noise = np.random.default_rng(0).random(study.brains[study.anchor].grid.shape)
    blank = {"t2": replace(study.brains[study.anchor], array=noise)}
    assert midline_shift(replace(study, brains=blank)) is None
