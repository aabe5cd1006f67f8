import pytest

from gliomaseg.core.phantom import make_phantom

TINY = """
patch_size = 32
batch_size = 2
checkpoint_seconds = 0
mixed_precision = false
validation_share = 0.34
[network]
filters = [8, 8, 8]
[optimiser]
learning_rate = 0.02
[augmentation]
near_tumour = 0.6
paste_tumour = 0
fade_enhancement = 0
missing_sequences = 0
"""


@pytest.fixture(scope="session")
def cohort(tmp_path_factory):
    """Three synthetic patients."""
    root = tmp_path_factory.mktemp("cohort")
    for seed, place in enumerate([(30, 10, 10), (-28, -20, 5), (25, -30, 0)]):
        make_phantom(seed=seed, spacing=2, tumour_at=place).save(root / f"synthetic-{seed}")
    return root


@pytest.fixture(scope="session")
def tiny_config(tmp_path_factory):
    path = tmp_path_factory.mktemp("config") / "tiny.toml"
    path.write_text(TINY)
    return path
