"""The gRPC API: the stubs, and how jobs, files and errors travel in its messages."""

__all__ = ["headers", "segmentation_pb2", "segmentation_pb2_grpc", "statuses", "transfer"]
