"""Training, evaluating and exporting models."""
