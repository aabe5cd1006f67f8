"""The one supervisor of worker processes. It knows nothing of gRPC."""

from gliomaseg.server.workers.child import load_pipeline
from gliomaseg.server.workers.supervisor import Supervisor

__all__ = ["Supervisor", "load_pipeline"]
