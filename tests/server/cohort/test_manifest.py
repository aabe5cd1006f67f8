import csv
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gliomaseg.client import InvalidInput
from gliomaseg.server.cohort.entry import Entry
from gliomaseg.server.cohort.listing import list_entries


def read(folder, content):
    (folder / "list.csv").write_bytes(content.encode() if isinstance(content, str) else content)
    return list_entries(folder / "list.csv")


@pytest.mark.parametrize(
    "content",
    [
        "case,t1c,flair,mask\n007,a/c.nii,a/f.nii,\nZoë,b/c.nii,b/f.nii,m.nii\n",
        "\ufeffCASE;T1CE;Flair;Mask\r\n007;a\\c.nii;a\\f.nii\r\n;;;\r\nZoë;b/c.nii;b/f.nii;m.nii",
        "My cohort, 2024\n\nPatient ID\tT1 post\tFLAIR_path\tT2 volume\tmask\n"
        "007\ta/c.nii\ta/f.nii\t3,5\tNA\nZoë\tb/c.nii\tb/f.nii\t1\tm.nii\n\n",
        'sep=,\r"", "flair", "t1c", "id", "mask"\r1, "a/f.nii", ./a/c.nii , 007, n/a\r'
        "2,b/f.nii,b/c.nii,Zoë,m.nii,,\r",
    ],
)
def test_as_people_save_it(tmp_path, content):
    def paths(folder, **more):
        return {"t1c": tmp_path / folder / "c.nii", "flair": tmp_path / folder / "f.nii", **more}

    assert [replace(entry, facts={}) for entry in read(tmp_path, content)] == [
        Entry("007", roles=paths("a")),
        Entry("Zoë", roles=paths("b", mask=tmp_path / "m.nii")),
    ]


def test_studies_with_chosen_series_and_names_from_their_paths(tmp_path):
    assert read(tmp_path, "study,t1c,labels\n/data/p1,5.0,BraTS 2021\nx/p2.zip,1.2.30,\n") == [
        Entry("p1", tmp_path / "/data/p1", series={"t1c": "5"}, labels="brats2021"),
        Entry("p2", tmp_path / "x/p2.zip", series={"t1c": "1.2.30"}),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no heading row"),
        ("a,x/t1.nii,x/t2.nii\n", "no heading row"),
        ("case,study\n", "lists no cases"),
        ("case,study\nZoë,x".encode("cp1252"), "saved as CSV UTF-8"),
        ("case,study\na,x".encode("utf-16-le"), "saved as CSV UTF-8"),
        ("case,t2,flare\na,t2.nii,f.nii", "line 2: the column 'flare' holds images"),
        ("case,t1c,t1gd\n", "two columns for the t1c"),
        ("case,study\n\nDoe, J,x", "line 3: it has more cells than headings"),
        ('case,study\n"a,x\nb,y\n', "line 3: unexpected end of data"),
        ("case,study\n,x", "line 2: the case has no name"),
        ("case,study,labels\na,x,mine", "'mine' is not a known label convention"),
        ("case,study\na,x\nA,y", "Two cases are named 'A'"),
        *(
            (f"case,study\n{name},x", "cannot be a folder's name")
            for name in ("../a", "/a", ".", "a/", ".staging", "Cases.csv", '"a\nb"')
        ),
    ],
)
def test_a_doubtful_manifest_is_refused_with_its_cause(tmp_path, content, cause):
    with pytest.raises(InvalidInput, match=cause):
        read(tmp_path, content)


@given(st.text("aé ,;'\"=|", max_size=8), st.sampled_from(",;\t"))
def test_quoted_names_come_back(tmp_path_factory, middle, delimiter):
    path = tmp_path_factory.mktemp("manifest") / "list.csv"
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream, delimiter=delimiter).writerows([["case", "study"], [f"x{middle}y", "s"]])
    assert list_entries(path) == [Entry(f"x{middle}y", path.parent / "s")]
