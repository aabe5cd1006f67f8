"""Talking to the service as a stock gRPC client does, without our own."""

import threading
from contextlib import contextmanager

import grpc

from gliomaseg.v1 import segmentation_pb2 as pb
from gliomaseg.v1.segmentation_pb2_grpc import SegmentationServiceStub


@contextmanager
def stock_stub(address):
    with grpc.insecure_channel(address) as channel:
        yield SegmentationServiceStub(channel)


def contents(folder):
    return {path.name: path.read_bytes() for path in sorted(folder.iterdir())}


def header(sizes, **fields):
    files = [pb.File(name=name, size=size) for name, size in sizes.items()]
    return pb.SegmentRequest(header=pb.SegmentHeader(files=files, **fields))


def messages(files, chunk_bytes=1 << 20, **fields):
    """A whole, valid Segment stream for {name: bytes}."""
    return [
        header({name: len(content) for name, content in files.items()}, **fields),
        *(
            pb.SegmentRequest(chunk=pb.Chunk(name=name, offset=at, data=content[at:][:chunk_bytes]))
            for name, content in files.items()
            for at in range(0, len(content), chunk_bytes)
        ),
    ]


def outcome(call):
    """The status, once the answer has been read."""
    try:
        list(call)
    except grpc.RpcError as error:
        return error.code()
    return grpc.StatusCode.OK


@contextmanager
def stalled(stub, sent):
    """A call that sends these messages and then falls silent."""
    released = threading.Event()

    def stream():
        yield from sent
        released.wait()

    call = stub.Segment(stream(), timeout=60)
    try:
        yield call
    finally:
        call.cancel()
        released.set()
