"""The radiologist's page, and the loopback server behind it."""

from gliomaseg.client.viewer.server import PageServer
from gliomaseg.client.viewer.source import Source
from gliomaseg.client.viewer.worklist import Worklist
from gliomaseg.client.viewer.workspace import Workspace

__all__ = ["PageServer", "Source", "Worklist", "Workspace"]
