import contextlib
import random
import stat
import struct
import subprocess
import sys
import tempfile
import zipfile

import pytest

from gliomaseg.contract import InvalidInput, Job, SourceFile
from gliomaseg.contract.errors import OverLimit
from gliomaseg.core.read import archives, expanded
from tests.capped import verdicts_under_caps
from tests.reports import segmented


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    """Whatever happens, nothing stays behind."""
    folder = tmp_path / "scratch"
    folder.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    yield folder
    assert not list(folder.glob("gliomaseg-zip-*"))


def zipped(path, members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def contents(*paths):
    with expanded(Job(tuple(map(SourceFile.at, paths)))) as job:
        return {file.name: file.path.read_bytes() for file in job.files}


def test_members_replace_the_zip_and_keep_their_names(tmp_path):
    members = {
        "a/t1.nii": b"1",
        "b\\IM1": b"2",
        "./Müller/IM1": b"3",
        "__MACOSX/._x": b"",
        "c/": b"",
    }
    (tmp_path / "notes.txt").write_bytes(b"4")
    assert contents(zipped(tmp_path / "S.ZIP", members), tmp_path / "notes.txt") == {
        "S.ZIP/a/t1.nii": b"1",
        "S.ZIP/b/IM1": b"2",
        "S.ZIP/Müller/IM1": b"3",
        "notes.txt": b"4",
    }


def test_neighbours_stay_together_in_a_private_folder(tmp_path, scratch):
    path = zipped(tmp_path / "s.zip", {"a/t1.mhd": b"", "a/t1.raw": b""})
    with expanded(Job((SourceFile.at(path),))) as job:
        assert job.files[0].path.with_name("t1.raw") == job.files[1].path
        assert [stat.S_IMODE(folder.stat().st_mode) for folder in scratch.iterdir()] == [0o700]


def test_a_lone_zip_needs_no_suffix_but_a_stray_document_is_left(tmp_path):
    assert contents(zipped(tmp_path / "download", {"x": b"1"})) == {"download/x": b"1"}
    document = zipped(tmp_path / "letter.docx", {"x": b"1"})
    assert set(contents(document, tmp_path / "download")) == {"letter.docx", "download"}


def test_zips_nest_once(tmp_path):
    inner = zipped(tmp_path / "1.zip", {"x": b"1"})
    outer = zipped(tmp_path / "2.zip", {"1.zip": inner.read_bytes()})
    assert contents(outer) == {"2.zip/1.zip/x": b"1"}
    with pytest.raises(OverLimit, match="inside 2 others"):
        contents(zipped(tmp_path / "3.zip", {"2.zip": outer.read_bytes()}))


@pytest.mark.parametrize("name", ["../out", "a/../../out", "..\\out", "C:\\out", "{root}/out"])
def test_a_path_that_leaves_the_archive_is_refused(tmp_path, name):
    path = zipped(tmp_path / "s.zip", {"fine": b"1", name.format(root=tmp_path): b"2"})
    with pytest.raises(InvalidInput, match=r"s\.zip holds .* leaves the archive"):
        contents(path)
    assert not list(tmp_path.rglob("out"))


def test_a_link_is_refused(tmp_path):
    link = zipfile.ZipInfo("t1.nii")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    with pytest.raises(InvalidInput, match="a link"):
        contents(zipped(tmp_path / "s.zip", {link: str(tmp_path / "other")}))


def test_other_faults_are_named(tmp_path):
    path = tmp_path / "s.zip"
    with pytest.raises(InvalidInput, match="cannot be unpacked: No such file"):
        contents(path)
    with pytest.raises(InvalidInput, match="two files named 'a/x'"):
        contents(zipped(path, {"a/x": b"1", "a\\x": b"2"}))
    with pytest.raises(InvalidInput, match="File name too long"):
        contents(zipped(path, {"x" * 300: b"1"}))
    with pytest.raises(InvalidInput, match="other than deflate"):
        contents(zipped(path, {"x": b"1"}, zipfile.ZIP_BZIP2))
    content = bytearray(zipped(path, {"x": b"1" * 999}).read_bytes())
    path.write_bytes(content[:-30])
    with pytest.raises(InvalidInput, match="truncated, damaged"):
        contents(path)
    content[content.index(b"PK\x01\x02") + 8] |= 1
    path.write_bytes(content)
    with pytest.raises(InvalidInput, match="password"):
        contents(path)


def test_any_changed_byte_gives_true_content_or_a_refusal(tmp_path):
    path = zipped(tmp_path / "s.zip", {"a/x": b"12" * 99, "y": b"34"})
    sound, generator = path.read_bytes(), random.Random(0)
    for index in range(len(sound)):
        path.write_bytes(sound[:index] + generator.randbytes(1) + sound[index + 1 :])
        with contextlib.suppress(InvalidInput):
            assert set(contents(path).values()) <= {b"12" * 99, b"34"}


def test_archives_share_the_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_FILES", 3)
    paths = [zipped(tmp_path / name, {"x": b"", "y": b""}) for name in ("1.zip", "2.zip")]
    with pytest.raises(OverLimit, match=r"2\.zip holds too many files"):
        contents(*paths)


@pytest.mark.slow
def test_bombs_are_refused_under_a_memory_cap(tmp_path):
    bomb = tmp_path / "bomb.zip"
    with (
        zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("x", "w") as sink,
    ):
        for _ in range(300):
            sink.write(bytes(1 << 20))
    content = bytearray(bomb.read_bytes())
    entry = content.rindex(b"PK\x01\x02")

    nested = zipped(tmp_path / "nested.zip", {"bomb.zip": bytes(content)})
    lying = tmp_path / "lying.zip"
    lying.write_bytes(content[: entry + 24] + struct.pack("<I", 1000) + content[entry + 28 :])
    # Two million index entries, all for the same bytes.
    crowded, index = tmp_path / "crowded.zip", content[entry:-22] * 2_000_000
    end = struct.pack("<4s4H2IH", b"PK\x05\x06", 0, 0, 1, 1, len(index), entry, 0)
    crowded.write_bytes(content[:entry] + index + end)
    escaping = zipped(tmp_path / "escaping.zip", {"../out": b""})

    verdicts = verdicts_under_caps(bomb, nested, lying, crowded, escaping)
    crowded.unlink()
    assert verdicts[0].startswith("OverLimit bomb.zip expands to 300 MiB")
    assert verdicts[1].startswith("OverLimit nested.zip/bomb.zip expands to")
    assert verdicts[2] == "UnreadableFile lying.zip is truncated, damaged or not a zip."
    assert verdicts[3].startswith("OverLimit crowded.zip holds too many files")
    assert "leaves the archive" in verdicts[4]


def test_looking_for_zips_and_dicom_loads_no_reader():
    program = (
        "import sys, gliomaseg.core.read;"
        "sys.exit(bool({'highdicom', 'imagecodecs'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_a_zip_of_nifti_files_is_segmented_like_its_folder(
    small_pipeline, phantom_folder, tmp_path
):
    files = tuple(map(SourceFile.at, sorted(phantom_folder.iterdir())))
    path = zipped(tmp_path / "s.zip", {f"case/{f.name}": f.path.read_bytes() for f in files})
    found, expected = (
        segmented(small_pipeline, Job((SourceFile.at(path),))),
        segmented(small_pipeline, Job(files)),
    )
    assert found.files["segmentation.nii.gz"] == expected.files["segmentation.nii.gz"]
    assert found.report["sequences"]["t2"]["source"] == "s.zip/case/synthetic_t2.nii.gz"
