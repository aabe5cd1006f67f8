import tempfile
from contextlib import ExitStack
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlsplit

import nibabel
import numpy as np
import pytest
from playwright.sync_api import expect

from gliomaseg.client import Client
from gliomaseg.client.viewer import PageServer, Source, Workspace
from gliomaseg.core.image import Segmentation
from gliomaseg.core.phantom import Phantom, make_phantom
from gliomaseg.core.pipeline import Pipeline
from tests.browser import new_page, running_browser, settle
from tests.client.viewer.reading import MARKUP
from tests.small_model import small_model

# Stored posterior, superior, left: neither the order nor the handedness of the display.
PSL = np.array([[0, 0, -1, 0], [-1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 1.0]])
# Drawing the 3D view on a CPU takes seconds. The page does without it on such a browser.
WITHOUT_WEBGL = """const { getContext } = HTMLCanvasElement.prototype;
HTMLCanvasElement.prototype.getContext = function (kind, options) {
  return kind === "webgl2" ? null : getContext.call(this, kind, options);
};"""
expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def turned():
    """With its tumour right, anterior and superior."""
    made = make_phantom(spacing=2, tumour_at=(32, 20, 14), tumour_radius=22)
    images = {sequence: image.oriented_like(PSL) for sequence, image in made.images.items()}
    return Phantom(images, Segmentation(made.truth.labels.oriented_like(PSL)))


@pytest.fixture(scope="session")
def folder(turned, tmp_path_factory):
    saved = turned.save(tmp_path_factory.mktemp("dropped") / MARKUP)
    for file in list(saved.iterdir()):
        file.rename(saved / file.name.replace("synthetic", MARKUP))
    return saved


class RememberingPipeline(Pipeline):
    """The real one, but a job with the same bytes is done once: most tests open one study."""

    results = {}

    def segment(self, job, on_progress):
        key = repr(job)
        for file in job.all_files:
            key = key.replace(repr(file.path), sha256(file.path.read_bytes()).hexdigest())
        if key not in self.results:
            self.results[key] = super().segment(job, on_progress)
        return dict(self.results[key])


@pytest.fixture(scope="module")
def client():
    with Client.using(RememberingPipeline(small_model())) as client:
        yield client


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def serve(client, out, tmp_path):
    def start(source=None, worklist=None):
        workspace = Workspace(client, Path(tempfile.mkdtemp(dir=tmp_path)), out, source, worklist)
        servers.callback(workspace.close)
        return servers.enter_context(PageServer(workspace, 0)).url

    with ExitStack() as servers:
        yield start


@pytest.fixture(scope="module")
def browser(request):
    """Chromium, unless the test names another."""
    with running_browser(getattr(request, "param", "chromium-headless-shell")) as browser:
        yield browser


@pytest.fixture
def visit(browser, request):
    """Opens a URL, and checks afterwards that the page had no fault and called no other host."""
    faults, hosts, page = [], set(), new_page(browser)
    if not request.node.get_closest_marker("with_3d_view"):
        page.add_init_script(WITHOUT_WEBGL)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))

    def go(url):
        page.goto(url)
        assert not settle(page)
        return page

    yield go
    page.close()
    # To take a screenshot, Playwright adds a style, which the page's policy blocks.
    assert not [fault for fault in faults if "blocked an inline style" not in str(fault)]
    assert hosts <= {"127.0.0.1", None}


@pytest.fixture
def page(visit, serve, folder):
    """Opened on the true mask, so that no test depends on the model's."""
    return visit(serve(Source(folder, MARKUP, mask=folder / f"{MARKUP}_truth.nii.gz")))


@pytest.fixture
def blank(visit, serve, folder, turned, tmp_path):
    """Opened on an empty mask, with the truth as its reference."""
    empty = nibabel.Nifti1Image(
        np.zeros(turned.truth.grid.shape, np.uint8), turned.truth.grid.affine
    )
    empty.to_filename(tmp_path / "empty-seg.nii.gz")
    truth = folder / f"{MARKUP}_truth.nii.gz"
    return visit(serve(Source(folder, "case", truth, tmp_path / "empty-seg.nii.gz")))
