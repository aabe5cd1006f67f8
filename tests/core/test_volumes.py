import gzip

import nibabel as nib
import numpy as np
import pytest
import SimpleITK as sitk
from hypothesis import given
from hypothesis import strategies as st

from gliomaseg.contract import InvalidInput, SourceFile
from gliomaseg.contract.errors import OverLimit
from gliomaseg.core.read import read_image
from gliomaseg.core.write import encode_nifti
from tests.images import affine_of, loaded, numbered, saved

IMAGE = numbered(affine=affine_of((0.5, 1, 2), (10, -15, 20)))


def nifti(array=IMAGE.array, kind=nib.Nifti1Image, header=None):
    return kind(array, IMAGE.grid.affine, header)


def only(form):
    image = nifti()
    image.set_qform(IMAGE.grid.affine, code=int(form == "qform"))
    image.set_sform(IMAGE.grid.affine, code=int(form == "sform"))
    return nib.Nifti1Image(IMAGE.array, None, image.header)


def in_metres():
    image = nib.Nifti1Image(IMAGE.array, np.diag([1e-3, 1e-3, 1e-3, 1]) @ IMAGE.grid.affine)
    image.header.set_xyzt_units("meter", "sec")
    return image


def scaled():
    image = nifti(IMAGE.array.astype(np.float32))
    image.set_data_dtype(np.int16)
    return image


def with_extension():
    image = nifti()
    image.header.extensions.append(nib.nifti1.Nifti1Extension("comment", b"x" * 1000))
    return image


def written(path, content):
    path.write_bytes(content)
    return SourceFile.at(path)


def with_fields(**fields):
    content = nifti().to_bytes()
    header = nib.Nifti1Header(content[:348])
    for name, value in fields.items():
        header[name] = value
    return header.binaryblock + content[348:]


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(nifti().to_bytes(), id="not compressed, despite its name"),
        pytest.param(gzip.compress(nifti().to_bytes()), id="compressed"),
        pytest.param(nifti(kind=nib.Nifti2Image).to_bytes(), id="NIfTI-2"),
        pytest.param(nifti(header=nib.Nifti1Header(endianness=">")).to_bytes(), id="big-endian"),
        pytest.param(nifti(IMAGE.array[..., None]).to_bytes(), id="trailing axis"),
        pytest.param(nifti(IMAGE.array.astype(np.float64)).to_bytes(), id="float64"),
        pytest.param(only("qform").to_bytes(), id="qform alone"),
        pytest.param(only("sform").to_bytes(), id="sform alone"),
        pytest.param(in_metres().to_bytes(), id="metres"),
        pytest.param(with_fields(vox_offset=0), id="no offset"),
        pytest.param(with_fields(qform_code=1, srow_x=0, srow_y=0, srow_z=0), id="empty sform"),
        pytest.param(scaled().to_bytes(), id="scaled"),
        pytest.param(with_extension().to_bytes(), id="extension"),
    ],
)
def test_nifti_variants_read_alike_and_are_written_back_alike(content, tmp_path):
    image = read_image(written(tmp_path / "scan.nii.gz", content))
    np.testing.assert_allclose(image.array, IMAGE.array, atol=0.01)
    np.testing.assert_allclose(image.grid.affine, IMAGE.grid.affine, atol=1e-4)
    again = read_image(written(tmp_path / "again.nii.gz", encode_nifti(image)))
    np.testing.assert_array_equal(again.array, image.array)
    np.testing.assert_allclose(again.grid.affine, IMAGE.grid.affine, atol=1e-4)


@pytest.mark.parametrize("suffix", ["nrrd", "nhdr", "mha", "mhd"])
@pytest.mark.parametrize("compress", [False, True])
def test_itk_formats_agree_with_nifti(suffix, compress, tmp_path):
    source = saved(IMAGE, tmp_path / "scan.nii")
    sitk.WriteImage(sitk.ReadImage(source.path), tmp_path / f"scan.{suffix}", compress)
    image = read_image(SourceFile.at(tmp_path / f"scan.{suffix}"))
    np.testing.assert_array_equal(image.array, IMAGE.array)
    np.testing.assert_allclose(loaded(encode_nifti(image)).affine, IMAGE.grid.affine, atol=1e-4)


def test_nan_reads_as_zero(tmp_path):
    array = np.where(IMAGE.array > 9, IMAGE.array, np.nan).astype(np.float32)
    image = read_image(written(tmp_path / "scan.nii", nifti(array).to_bytes()))
    np.testing.assert_array_equal(image.array, np.nan_to_num(array))


def test_differing_qform_and_sform_are_both_repeated(tmp_path):
    source = nifti()
    source.set_qform(affine_of((0.5, 1, 2)), code=1)
    result = loaded(encode_nifti(read_image(written(tmp_path / "scan.nii", source.to_bytes()))))
    np.testing.assert_array_equal(result.get_qform(), source.get_qform())
    np.testing.assert_array_equal(result.get_sform(), source.get_sform())


def with_flipped_checksum():
    content = bytearray(gzip.compress(nifti().to_bytes()))
    content[-6] ^= 1
    return bytes(content)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.nii", b"", "not a NIfTI"),
        ("a.nii.gz", b"<html>Sign in</html>" * 40, "not a NIfTI"),
        ("a.nii", nifti().to_bytes()[:-9], "truncated"),
        ("a.nii.gz", gzip.compress(nifti().to_bytes())[:-30], "truncated"),
        ("a.nii.gz", with_flipped_checksum(), "damaged"),
        ("a.nii", nifti(IMAGE.array[..., :1]).to_bytes(), "not a 3D volume"),
        ("a.nii", nifti(np.stack([IMAGE.array] * 2, -1)).to_bytes(), "holds 2 volumes"),
        ("a.nii", with_fields(sform_code=0, qform_code=0), "orientation is unknown"),
        ("a.nii", with_fields(srow_x=0), "does not describe a 3D grid"),
        ("a.nii", with_fields(datatype=128, bitpix=24), "colour"),
        ("a.nrrd", b"not an image", "not an image"),
        (
            "a.mha",
            b"NDims = 3\nDimSize = 2 2 2\nElementType = MET_UCHAR\n"
            b"ElementDataFile = LOCAL\n12345678",
            "orientation is unknown",
        ),
        ("a.nii", with_fields(xyzt_units=3), "unit of length"),
        ("a.mha", b"not an image", "not an image"),
        ("a.nhdr", b"NRRD0004\ndata file: ../other/scan.raw\n", "beside it"),
        ("a.mhd", b"NDims = 3\nElementDataFile = /other/scan.raw\n", "beside it"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_are_refused_by_name_and_cause(name, content, cause, tmp_path):
    with pytest.raises(InvalidInput, match=f"^{name} .*{cause}"):
        read_image(written(tmp_path / name, content))


@pytest.mark.parametrize("suffix", ["nrrd", "mha"])
@pytest.mark.parametrize("compress", [False, True])
def test_truncated_itk_files_are_refused(suffix, compress, tmp_path):
    path = tmp_path / f"scan.{suffix}"
    sitk.WriteImage(sitk.ReadImage(saved(IMAGE, tmp_path / "scan.nii").path), path, compress)
    with pytest.raises(InvalidInput, match="truncated"):
        read_image(written(path, path.read_bytes()[:-40]))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.nii", with_fields(dim=[3, 30000, 30000, 30000, 1, 1, 1, 1])),
        ("a.nii", with_fields(dim=[4, 5, 6, 7, 30000, 1, 1, 1])),
        ("a.nii", with_fields(srow_x=[900, 0, 0, 0])),
        (
            "a.mha",
            b"NDims = 3\nDimSize = 9000 9000 9000\nElementType = MET_SHORT\n"
            b"ElementDataFile = LOCAL\n",
        ),
    ],
    ids=["voxels", "volumes", "extent", "mha"],
)
def test_a_huge_header_is_refused_before_its_voxels(name, content, tmp_path):
    with pytest.raises(OverLimit, match="claims"):
        read_image(written(tmp_path / name, content))


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@given(st.dictionaries(st.integers(0, 351), st.integers(0, 255), max_size=25))
def test_any_damage_to_a_header_gives_an_image_or_our_error(tmp_path_factory, damage):
    content = bytearray(nifti().to_bytes())
    for place, value in damage.items():
        content[place] = value
    try:
        image = read_image(written(tmp_path_factory.getbasetemp() / "damaged.nii", content))
    except InvalidInput as error:
        assert "damaged.nii" in str(error)
    else:
        assert np.isfinite(image.array).all() and image.grid.voxel_mm3 > 0
