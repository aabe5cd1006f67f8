import contextlib
import random
import struct
import subprocess
import zlib
from functools import partial
from pathlib import Path

import imagecodecs
import numpy as np
import pydicom
import pytest
from pydicom import uid
from pydicom.encaps import encapsulate, generate_frames

from gliomaseg.contract import InvalidInput
from gliomaseg.core.image import Image
from tests.capped import verdicts_under_caps
from tests.dicom_fixtures import (
    assert_same_image,
    numbered_image,
    plane_affine,
    read_folder,
    save,
    series_datasets,
    write_series,
)
from tests.programs import require

DCMTK = {
    "implicit": ("dcmconv", "+ti"),
    "big endian": ("dcmconv", "+tb"),
    "deflated": ("dcmconv", "+td"),
    "JPEG lossless": ("dcmcjpeg", "+e1"),
    "JPEG lossless, predictor 6, fragments": ("dcmcjpeg", "+el", "+sv", "6", "+fs", "1", "-ot"),
    "JPEG-LS": ("dcmcjpls",),
    "RLE": ("dcmcrle",),
}
SYNTAXES = [*DCMTK, "JPEG 2000"]
COMPRESSED = ["JPEG lossless", "JPEG-LS", "RLE", "JPEG 2000"]


def noise(dtype=np.uint16):
    limits = np.iinfo(dtype)
    array = np.random.default_rng(0).integers(limits.min, limits.max, (37, 33, 2), dtype)
    return Image.from_affine(array, plane_affine("coronal"))


def write_as(syntax, image, folder, **options):
    paths = write_series(image, folder, number=4, **options)
    for path in paths:
        if syntax in DCMTK:
            program, *flags = DCMTK[syntax]
            subprocess.run([require(program), *flags, path, path], check=True)
        else:
            dataset = pydicom.dcmread(path)
            frames = dataset.pixel_array.reshape(-1, dataset.Rows, dataset.Columns)
            streams = [imagecodecs.jpeg2k_encode(frame, codecformat="j2k") for frame in frames]
            dataset.file_meta.TransferSyntaxUID = uid.JPEG2000Lossless
            dataset.add_new("PixelData", "OB", encapsulate(streams))
            dataset.save_as(path)
    return paths


def stream_of(path):
    return next(generate_frames(pydicom.dcmread(path).PixelData))


def replace_stream(path, stream):
    dataset = pydicom.dcmread(path)
    dataset.PixelData = encapsulate([stream])
    dataset.save_as(path)


@pytest.mark.parametrize(("dtype", "enhanced"), [(np.uint16, False), (np.int16, True)])
@pytest.mark.parametrize("syntax", SYNTAXES)
def test_every_lossless_syntax_gives_the_same_values(tmp_path, syntax, dtype, enhanced):
    write_as(syntax, noise(dtype), tmp_path, enhanced=enhanced)
    assert_same_image(read_folder(tmp_path), noise(dtype))


@pytest.mark.parametrize("syntax", ["implicit", "JPEG lossless", "JPEG-LS"])
def test_twelve_bit_signed_values(tmp_path, syntax):
    image = Image(noise(np.int16).array >> 4, noise().grid)
    write_as(syntax, image, tmp_path, BitsStored=12, HighBit=11)
    assert_same_image(read_folder(tmp_path), image)


@pytest.mark.parametrize("name", ["jp2klossless", "jpeg_ls_lossless", "RLE", "bigendian", "padded"])
def test_pydicoms_samples_from_other_encoders(tmp_path, name):
    samples = Path(pydicom.__file__).parent / "data/test_files"
    for height in (0, 1):
        dataset = pydicom.dcmread(samples / f"MR_small_{name}.dcm")
        dataset.ImagePositionPatient[2] = height
        dataset.save_as(tmp_path / str(height))
    expected = pydicom.dcmread(samples / "MR_small.dcm").pixel_array
    np.testing.assert_array_equal(read_folder(tmp_path).array[:, :, 1].T, expected)


def test_bits_above_those_stored_are_ignored(tmp_path):
    write_series(noise(), tmp_path, BitsStored=12, HighBit=11)
    assert_same_image(read_folder(tmp_path), Image(noise().array & 0xFFF, noise().grid))


def test_each_slice_has_its_own_rescale(tmp_path):
    image = numbered_image()
    datasets = series_datasets(image)
    for index, dataset in enumerate(datasets[1:], 1):
        dataset.RescaleSlope, dataset.RescaleIntercept = 1 + 50.5 * index, -index
    save(datasets, tmp_path)
    expected = image.array * (1 + 50.5 * np.arange(9)) - np.arange(9)
    assert_same_image(read_folder(tmp_path), Image(expected, image.grid))


def test_an_enhanced_image_is_rescaled(tmp_path):
    image = numbered_image()
    write_series(image, tmp_path, enhanced=True, RescaleSlope=0.5, RescaleIntercept=-3)
    assert_same_image(read_folder(tmp_path), Image(image.array * 0.5 - 3, image.grid))


@pytest.mark.parametrize("syntax", ["implicit", "deflated", *COMPRESSED])
def test_a_truncated_file_is_refused(tmp_path, syntax):
    path = write_as(syntax, noise(), tmp_path)[-1]
    path.write_bytes(path.read_bytes()[:-200])
    with pytest.raises(InvalidInput, match="pixel data of series 4 in IM4_0001 is truncated"):
        read_folder(tmp_path)


@pytest.mark.parametrize("syntax", COMPRESSED)
def test_a_truncated_stream_in_a_whole_file_is_refused(tmp_path, syntax):
    path = write_as(syntax, noise(), tmp_path)[-1]
    replace_stream(path, stream_of(path)[:-200])
    with pytest.raises(InvalidInput, match="pixel data of series 4 in IM4_0001 is truncated"):
        read_folder(tmp_path)


@pytest.mark.parametrize("syntax", ["implicit", *COMPRESSED])
@pytest.mark.parametrize("matrix", [{"Rows": 20}, {"Rows": 40}, {"Columns": 30}])
def test_pixels_that_do_not_fit_the_header_are_refused(tmp_path, syntax, matrix):
    for path in write_as(syntax, noise(), tmp_path):
        dataset = pydicom.dcmread(path)
        dataset.update(matrix)
        dataset.save_as(path)
    with pytest.raises(InvalidInput, match="pixel data of series 4"):
        read_folder(tmp_path)


@pytest.mark.parametrize("syntax", COMPRESSED)
def test_a_damaged_stream_never_ends_the_process(tmp_path, syntax):
    path = write_as(syntax, noise(), tmp_path)[-1]
    content, generator, read = path.read_bytes(), random.Random(0), 0
    start = content.index(stream_of(path))
    for at in range(start - 24, start + 76):
        path.write_bytes(content[:at] + generator.randbytes(1) + content[at + 1 :])
        with contextlib.suppress(InvalidInput):
            read += read_folder(tmp_path).array.shape == (37, 33, 2)
    assert read < 100


def test_an_unknown_syntax_is_named(tmp_path):
    for path in write_as("RLE", noise(), tmp_path):
        path.write_bytes(
            path.read_bytes().replace(uid.RLELossless.encode(), b"1.2.840.99999.1.2.5")
        )
    with pytest.raises(InvalidInput, match=r"stored as 1\.2\.840\.99999\.1\.2\.5, which is not"):
        read_folder(tmp_path)


@pytest.mark.slow
def test_studies_past_the_limits_are_refused_under_a_memory_cap(tmp_path):
    expected = {}

    def case(verdict):
        expected[folder := tmp_path / str(len(expected))] = verdict
        return folder

    huge = {"Rows": 30000, "Columns": 30000, "PixelSpacing": [0.01, 0.01]}
    write_series(noise(), case("OverLimit series 1 claims 30000 × 30000 × 2"), **huge)
    frames = {"enhanced": True, "number": 2}
    (dataset,) = series_datasets(noise(), **frames)
    dataset.NumberOfFrames = 2_000_000_000
    save([dataset], case("OverLimit series 2 has 2,000,000,000 images"))

    # Streams that claim to be far larger than their headers say.
    for syntax, marker, offset, claim in (
        ("JPEG lossless", b"\xff\xc3", 5, struct.pack(">2H", 60000, 60000)),
        ("JPEG-LS", b"\xff\xf7", 5, struct.pack(">2H", 60000, 60000)),
        ("JPEG 2000", b"\xff\x51", 6, struct.pack(">2I", 60000, 60000)),
    ):
        path = write_as(syntax, noise(), case("UnreadableFile The pixel data of series 4"))[0]
        stream = bytearray(stream_of(path))
        at = stream.index(marker) + offset
        stream[at : at + len(claim)] = claim
        replace_stream(path, bytes(stream))

    # A deflated file that holds half a gigabyte of zeros, and a header of endless empty items.
    path = write_as("deflated", noise(), case("UnreadableFile IM4_0000 is truncated or damaged"))[0]
    content = path.read_bytes()
    meta = content[: 144 + struct.unpack_from("<I", content, 140)[0]]
    compressor = zlib.compressobj(wbits=-zlib.MAX_WBITS)
    block = compressor.compress(bytes(1 << 20)) + compressor.flush(zlib.Z_FULL_FLUSH)
    path.write_bytes(meta + block * 512)
    path = write_series(noise(), case("UnreadableFile IM1_0000 is truncated or damaged"))[0]
    content = path.read_bytes()
    sequence = b"\x09\0\x01\x10SQ\0\0\xff\xff\xff\xff" + b"\xfe\xff\0\xe0\0\0\0\0" * 3_000_000
    path.write_bytes(content[: content.index(b"\x10\0\x10\0PN")] + sequence)

    for verdict, start in zip(verdicts_under_caps(*expected), expected.values(), strict=True):
        assert verdict.startswith(start)


@pytest.mark.parametrize(
    ("syntax", "encode", "tolerance"),
    [
        (uid.HTJ2KLossless, partial(imagecodecs.htj2k_encode, reversible=True), 0),
        (uid.JPEGExtended12Bit, partial(imagecodecs.jpeg8_encode, level=98, bitspersample=12), 8),
        (uid.JPEGLSNearLossless, partial(imagecodecs.jpegls_encode, level=2), 2),
    ],
)
def test_newer_and_lossy_syntaxes(tmp_path, syntax, encode, tolerance):
    datasets = series_datasets(numbered_image(), BitsStored=12, HighBit=11)
    for dataset in datasets:
        dataset.add_new("PixelData", "OB", encapsulate([bytes(encode(dataset.pixel_array))]))
        dataset.file_meta.TransferSyntaxUID = syntax
    save(datasets, tmp_path)
    np.testing.assert_allclose(
        read_folder(tmp_path).array, numbered_image().array * 1.0, atol=tolerance
    )
