"""Whatever a caller streams, it gets a documented status and leaves nothing behind."""

import grpc
import nibabel
import numpy as np
import pytest
from grpc import StatusCode
from hypothesis import given, settings
from hypothesis import strategies as st
from nibabel.orientations import inv_ornt_aff

from gliomaseg.client import Client
from gliomaseg.core.phantom import make_phantom
from gliomaseg.v1 import segmentation_pb2 as pb
from tests.cohorts import two_sequences
from tests.service import eventually
from tests.small_model import small_service
from tests.wire import contents, header, messages, outcome, stalled, stock_stub

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def service():
    with small_service("--max-upload-mb=20", "--stall-seconds=3") as service:
        yield service
        eventually(lambda: not service.spooled())
        assert not service.events("worker_ended")


@pytest.fixture(scope="module")
def stub(service):
    with stock_stub(service.address) as stub:
        yield stub


@pytest.fixture(scope="module")
def coarse():
    return two_sequences(make_phantom(spacing=2))


@pytest.fixture(scope="module")
def files(coarse, tmp_path_factory):
    return contents(coarse.save(tmp_path_factory.mktemp("coarse")))


def status_of(stub, sent):
    return outcome(stub.Segment(iter(sent), timeout=60))


def is_whole(sent):
    """The rule of the .proto, stated apart from the service's own check."""
    if [message.WhichOneof("part") for message in sent] != ["header"] + ["chunk"] * (len(sent) - 1):
        return False
    received = {file.name: 0 for file in sent[0].header.files}
    for chunk in (message.chunk for message in sent[1:]):
        if not chunk.data or received.get(chunk.name) != chunk.offset:
            return False
        received[chunk.name] += len(chunk.data)
    return all(received[file.name] == file.size for file in sent[0].header.files)


@settings(max_examples=120)
@given(data=st.data())
def test_chunks_missing_repeated_reordered_or_lying(stub, files, data):
    sent = messages(files, 100_000, mask="synthetic_truth.nii.gz")
    for _ in range(data.draw(st.integers(1, 3))):
        here, there = data.draw(st.tuples(*[st.integers(0, max(len(sent) - 1, 0))] * 2))
        number = data.draw(st.sampled_from([0, 1, 99_999, 200_000, 1 << 40, (1 << 64) - 1]))
        match data.draw(st.sampled_from(["drop", "repeat", "swap", "cut", "lie", "void"])):
            case "drop" if len(sent) > 1:
                del sent[here]
            case "repeat":
                sent.insert(there, sent[here])
            case "swap":
                sent[here], sent[there] = sent[there], sent[here]
            case "cut":
                del sent[here + 1 :]
            case "lie" if here % 2 and sent[0].HasField("header"):
                sent[0].header.files[there % len(files)].size = number
            case "lie" if sent[here].HasField("chunk"):
                sent[here].chunk.offset = number
            case _:
                sent.insert(here, pb.SegmentRequest())
    assert status_of(stub, sent) is (
        StatusCode.OK if is_whole(sent) else StatusCode.INVALID_ARGUMENT
    )


NAMES = st.lists(
    st.sampled_from(["a", "t2.nii", "flair.mhd", "s.zip", "dataset.json", "", ".", "é" * 200])
    | st.text(max_size=3),
    min_size=1,
    max_size=3,
).map("/".join)


@settings(max_examples=120)
@given(
    files=st.dictionaries(NAMES, st.binary(max_size=400), max_size=4),
    series=st.dictionaries(st.sampled_from(["t1c", "t3"]), st.text(max_size=3), max_size=1),
    labels=st.integers(0, 4),
    outputs=st.lists(st.integers(0, 8), max_size=1),
    role=st.sampled_from(["t2", "reference", "mask"]),
)
def test_any_header_over_junk_is_an_invalid_argument(stub, files, series, labels, outputs, role):
    fields = {"series": series, "labels": labels, "outputs": outputs, role: min(files, default="")}
    assert status_of(stub, messages(files, **fields)) is StatusCode.INVALID_ARGUMENT


def test_a_name_cannot_leave_the_calls_folder(service, stub):
    for name in ("../../../left", str(service.temporary / "left"), "a/../../../../left"):
        assert status_of(stub, messages({name: b"x"})) is StatusCode.INVALID_ARGUMENT
    assert not service.spooled()


@pytest.mark.parametrize("method", ["Segment", "Score", "Measure", "Correct"])
@pytest.mark.parametrize("sent", [[], [b"\xff\xff"], [header({"a": 0}).SerializeToString()]])
def test_empty_garbled_and_incomplete_streams(service, method, sent):
    with grpc.insecure_channel(service.address) as channel:
        call = channel.stream_stream(f"/gliomaseg.v1.SegmentationService/{method}")(iter(sent))
        assert outcome(call) is StatusCode.INVALID_ARGUMENT


def test_limits_are_applied_before_any_bytes_come(stub):
    for sizes in ({"t1.nii": 21 << 20}, {str(number): 1 for number in range(50_001)}):
        with stalled(stub, [header(sizes)]) as call:
            assert outcome(call) is StatusCode.INVALID_ARGUMENT


def test_a_stalled_uploader_holds_no_worker_and_is_dropped(service, stub, files):
    sent = messages(files, mask="synthetic_truth.nii.gz")
    with stalled(stub, sent[:2]) as midway, stalled(stub, []) as silent:
        eventually(service.spooled)
        answers = list(stub.Segment(iter(sent)))
        assert pb.STAGE_QUEUED not in [answer.stage for answer in answers]
        assert outcome(midway) is outcome(silent) is StatusCode.DEADLINE_EXCEEDED
    assert not service.spooled()


@settings(max_examples=6)
@given(
    axes=st.permutations(range(3)),
    flips=st.tuples(*[st.sampled_from([1, -1])] * 3),
    tilt=st.floats(-0.3, 0.3),
    origin=st.tuples(*[st.floats(-200, 200)] * 3),
)
def test_geometry_survives_the_round_trip(
    service, coarse, tmp_path_factory, axes, flips, tilt, origin
):
    folder, turn = tmp_path_factory.mktemp("turned"), np.column_stack([axes, flips])
    pose = nibabel.affines.from_matvec(nibabel.eulerangles.euler2mat(x=tilt), origin)
    affine = pose @ coarse.truth.grid.affine @ inv_ornt_aff(turn, coarse.truth.grid.shape)
    for sequence, image in coarse.images.items():
        turned = nibabel.Nifti1Image(nibabel.apply_orientation(image.array, turn), affine)
        turned.to_filename(folder / f"{sequence}.nii")
    with Client(service.address) as client:
        found, found_affine = client.segment(folder).array("whole_tumour")
    true = nibabel.apply_orientation(coarse.truth.labels.array, turn) > 0
    assert np.allclose(found_affine, affine, atol=1e-3)
    assert 2 * (found & true).sum() / (found.sum() + true.sum()) > 0.7
