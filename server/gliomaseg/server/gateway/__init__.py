"""A DICOM node: studies come in by C-STORE, and results go back to the PACS."""

__all__ = ["commands", "dicomweb"]
