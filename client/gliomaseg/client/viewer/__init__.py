"""The radiologist's page, and the loopback server behind it."""
