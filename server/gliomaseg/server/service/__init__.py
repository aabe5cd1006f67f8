"""The gRPC service: access, admission, uploads and monitoring around the workers."""

from gliomaseg.server.service.config import ServiceConfig
from gliomaseg.server.service.serving import run_service

__all__ = ["ServiceConfig", "run_service"]
