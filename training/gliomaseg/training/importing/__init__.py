"""Turning other people's models into model folders. `conversion.import_model` is the way in."""
