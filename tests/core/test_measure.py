import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from nibabel.affines import apply_affine, from_matvec
from scipy import ndimage
from scipy.spatial.transform import Rotation

from gliomaseg.contract import Region
from gliomaseg.core.image import Image, Segmentation
from gliomaseg.core.measure import measure, midline_of
from gliomaseg.core.measure.lesions import MAX_LISTED_LESIONS

X_IS_ZERO = (1, 0, 0, 0)


def turned(*degrees):
    return Rotation.from_euler("xyz", degrees, degrees=True).as_matrix()


GRIDS = {
    "1 mm": np.eye(3),
    "LPS": np.diag([-1.0, -1, 1]),
    "anisotropic": np.diag([0.6, 1.1, 3]),
    "stored sagittally": np.array([[0, 0, -1.2], [-1, 0, 0], [0, 1, 0]]),
    "oblique": turned(20, -10, 30) @ np.diag([0.8, 1, 2.5]),
    "sheared": np.array([[1, 0.3, 0], [0, 1, 0.4], [0, 0, 2]]),
}


def drawn(shape_of, axes=GRIDS["1 mm"], field_mm=90):
    """An image of `shape_of(x, y, z)`, in RAS millimetres, on a grid around the origin."""
    shape = np.rint(field_mm / np.linalg.norm(axes, axis=0)).astype(int)
    affine = from_matvec(axes, -axes @ (shape / 2 - 0.3))
    points = apply_affine(affine, np.moveaxis(np.indices(shape), 0, -1))
    return Image.from_affine(np.uint8(shape_of(*np.moveaxis(points, -1, 0))), affine)


def measured(shape_of, axes=GRIDS["1 mm"], **options):
    return measure(Segmentation(drawn(shape_of, axes, **options)), X_IS_ZERO)


def ball(x, y, z, diameter):
    return x**2 + y**2 + z**2 < diameter**2 / 4


def sizes(diameters):
    return diameters["longest_mm"], diameters["perpendicular_mm"]


@pytest.mark.parametrize("name", GRIDS)
def test_an_ellipsoid_has_its_volume_diameters_and_place(name):
    axes = GRIDS[name]
    # It lies in the grid's axial plane, at an angle to the rows.
    frame = (turned(20, -10, 30) if name == "oblique" else np.eye(3)) @ turned(0, 0, 35)

    def ellipsoid(x, y, z):
        local = np.stack([x - 14, y + 5, z - 3], -1) @ frame
        return 2 * (np.square(local / (20, 11, 24)).sum(-1) < 1)

    (lesion,) = measured(ellipsoid, axes)["lesions"]
    found = lesion["diameters"]
    assert lesion["volumes_ml"][Region.WHOLE_TUMOUR] == pytest.approx(22.117, rel=0.01)
    assert sizes(found) == pytest.approx((40, 22), abs=0.8)
    assert (lesion["side"], found["plane"], found["measurable"]) == ("right", "axial", True)
    assert lesion["centre_mm"] == pytest.approx((14, -5, 3), abs=0.5)
    long, short = (
        np.subtract(*ends) for ends in (found["longest_ends"], found["perpendicular_ends"])
    )
    assert abs(long @ short) < 1
    assert abs(long @ frame[:, 0]) > 39
    to_voxels = np.linalg.inv(drawn(ellipsoid, axes).grid.affine)
    ends = apply_affine(to_voxels, [*found["longest_ends"], *found["perpendicular_ends"]])
    assert ends[:, found["axis"]] == pytest.approx(found["slice"], abs=0.02)


@pytest.mark.parametrize("name", GRIDS)
@pytest.mark.parametrize(("diameter", "measurable"), [(9, False), (11.5, True)])
def test_measurable_means_ten_millimetres(name, diameter, measurable):
    (lesion,) = measured(lambda *at: 3 * ball(*at, diameter), GRIDS[name], field_mm=24)["lesions"]
    assert lesion["diameters"]["measurable"] is measurable
    assert lesion["enhancing_foci"][0]["diameters"] == lesion["diameters"]


def test_a_long_thin_lesion_is_not_measurable():
    (lesion,) = measured(lambda x, y, z: 2 * ball(x / 5, y, z / 5, 7))["lesions"]
    assert sizes(lesion["diameters"]) == pytest.approx((35, 7), abs=1)
    assert not lesion["diameters"]["measurable"]


def test_diameters_stay_inside_a_crescent():
    def crescent(x, y, z):
        return 2 * (ball(x, y, 0, 60) & ~ball(x, y, 0, 48) & (y > 0) & (abs(z) < 4))

    (lesion,) = measured(crescent)["lesions"]
    # The chord of the outer circle that touches the inner one.
    assert sizes(lesion["diameters"]) == pytest.approx((36, 6), abs=2.5)


def test_thick_coronal_slices_are_measured_as_acquired():
    (lesion,) = measured(lambda x, y, z: 2 * ball(x, y / 2, z / 1.5, 20), np.diag([1, 5, 1]))[
        "lesions"
    ]
    assert (lesion["diameters"]["plane"], lesion["diameters"]["axis"]) == ("coronal", 1)
    assert sizes(lesion["diameters"]) == pytest.approx((30, 20), abs=1)


def test_a_ring_is_measured_across_its_necrosis_and_labels_add_up():
    found = measured(lambda *at: np.select([ball(*at, d) for d in (20, 30, 50)], [1, 3, 2]))
    assert found["label_volumes_ml"].pop("cavity") is None
    assert found["label_volumes_ml"] == pytest.approx(
        {"necrosis": 4.19, "enhancing": 9.95, "oedema": 51.31}, rel=0.01
    )
    assert list(found["volumes_ml"].values()) == pytest.approx([65.45, 14.14, 9.95], rel=0.01)
    (focus,) = found["lesions"][0]["enhancing_foci"]
    assert sizes(focus["diameters"]) == pytest.approx((30, 30), abs=0.8)
    assert found["lesions"][0]["side"] == "midline"


def test_nodules_are_measured_without_the_core_and_oedema_around_them():
    def nodules(x, y, z):
        enhancing = ball(x - 12, y - 8, z, 14) | ball(x + 12, y + 8, z, 8)
        return np.select([enhancing, ball(x, y, z, 50)], [3, 1])

    (lesion,) = measured(nodules)["lesions"]
    longest = [focus["diameters"]["longest_mm"] for focus in lesion["enhancing_foci"]]
    assert longest == pytest.approx([14, 8], abs=0.8)


def test_no_tumour_and_no_t1c():
    nothing = measured(lambda x, y, z: 0 * x, field_mm=8)
    assert (nothing["lesions"], set(nothing["volumes_ml"].values())) == ([], {0})
    partial = measure(Segmentation(drawn(lambda *at: ball(*at, 9), field_mm=12), tuple(Region)[:2]))
    assert partial["volumes_ml"][Region.ENHANCING_TUMOUR] is None
    assert partial["label_volumes_ml"]["necrosis"] is None
    assert partial["lesions"][0]["side"] is None


def test_thousands_of_specks_are_counted_and_the_largest_listed():
    labels = np.zeros((120, 120, 60), np.uint8, order="F")
    labels[::3, ::3, ::3] = 3
    labels[30:34, 30:34, 30:34] = 2
    found = measure(Segmentation(Image.from_affine(labels, np.eye(4))))
    assert found["lesion_count"] == 40 * 40 * 20 - 7
    assert len(found["lesions"]) == MAX_LISTED_LESIONS
    assert found["lesions"][0]["volumes_ml"][Region.WHOLE_TUMOUR] == 0.064


@given(arrays(np.uint8, (9, 7, 3), elements=st.integers(0, 3)), st.sampled_from(list(GRIDS)))
def test_any_mask_is_split_into_its_pieces(labels, name):
    found = measure(Segmentation(Image.from_affine(labels, from_matvec(3 * GRIDS[name]))))
    pieces, count = ndimage.label(labels, np.ones((3, 3, 3)))
    assert sorted(pieces[*lesion["voxel"]] for lesion in found["lesions"]) == list(
        range(1, count + 1)
    )
    for region, total in found["volumes_ml"].items():
        parts = sum(lesion["volumes_ml"][region] for lesion in found["lesions"])
        assert parts == pytest.approx(total, abs=1e-4)
    assert all(np.isfinite(sizes(lesion["diameters"])).all() for lesion in found["lesions"])


@pytest.mark.parametrize("yaw", [0, 20])
@pytest.mark.parametrize(("offset", "side"), [(9, "right"), (-9, "left")])
def test_the_side_follows_a_head_that_is_off_centre_and_turned(yaw, offset, side):
    def in_head(x, y, z):
        return np.moveaxis(np.stack([x + 25, y, z], -1) @ turned(0, 0, yaw), -1, 0)

    def tumour(*at):
        x, y, z = in_head(*at)
        return 2 * ball(x - offset, y - 60, z, 12)

    axes = np.diag([-2.5, -2.5, 2.5])
    midline = midline_of(from_matvec(turned(0, 0, yaw).T) @ from_matvec(np.eye(3), (25, 0, 0)))
    assert measure(Segmentation(drawn(tumour, axes, 200)), midline)["lesions"][0]["side"] == side
