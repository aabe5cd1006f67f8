"""From a folder or manifest of patients to tables and a contact sheet."""

__all__ = ["command"]
