"""Images as pyradiomics prepares them, but only around the region. Arrays run (k, j, i)."""

from collections.abc import Iterator

import numpy as np
import pywt
import SimpleITK as sitk
from nibabel.affines import from_matvec

from gliomaseg.core.features.protocol import BANDS, Filtering, Protocol, Setting
from gliomaseg.core.image import Grid, Image, Volume, averaged, resample
from gliomaseg.core.image.itk import itk_geometry, to_itk

_SPLINE_REACH = 14  # voxels, past which a spline's or a recursive filter's tail is negligible
_SIGMAS_OF_REACH = 7
_N4_MM = 4


def working_grid(mask: Image, whole: Grid, protocol: Protocol) -> Grid:
    """The region with the margin that pyradiomics leaves it, or else the filters' reach."""
    setting, box = protocol.setting, whole.box_around(mask.grid)
    starts, stops = np.array([(span.start, span.stop) for span in box]).T
    wanted = np.array(setting.resampledPixelSpacing or (0, 0, 0), float)
    spacing = np.where((wanted == 0) | (stops - starts == 1), whole.spacing, wanted)
    margin = np.full(3, setting.padDistance)
    if np.allclose(spacing, whole.spacing):
        if not (setting.resampledPixelSpacing or setting.preCrop):
            margin = _reach(protocol, whole)
        return whole.crop(
            tuple(
                map(
                    slice,
                    np.maximum(starts - margin, 0).tolist(),
                    np.minimum(stops + margin, whole.shape).tolist(),
                )
            )
        )
    zoom = spacing / whole.spacing
    low = np.floor((starts - 0.5) / zoom - margin).clip(min=0)
    high = np.minimum(np.ceil((stops - 0.5) / zoom + margin), np.ceil(whole.shape / zoom) - 1)
    affine = whole.affine @ from_matvec(np.diag(zoom), (zoom - 1) / 2 + low * zoom)
    return Grid(tuple((high - low + 1).astype(int).tolist()), affine)


def prepared(scan: Image, grid: Grid, setting: Setting, mean: float, spread: float) -> Image:
    """Normalised and resampled."""
    near = scan.grid.box_around(grid.grown(_SPLINE_REACH * float(scan.grid.spacing.max())))
    part = scan.crop(near)
    if setting.normalize:
        limit = setting.removeOutliers or np.inf
        part = Image(
            ((part.array - mean) / spread).clip(-limit, limit) * setting.normalizeScale, part.grid
        )
    if np.allclose(grid.spacing, scan.grid.spacing):
        return resample(part, grid)
    # In the image's own type, as pyradiomics does it: whole numbers are cut, not rounded.
    interpolator = getattr(sitk, setting.interpolator)
    done = sitk.Resample(
        to_itk(part), grid.shape, sitk.Transform(), interpolator, *itk_geometry(grid)
    )
    return Image(sitk.GetArrayFromImage(done).T, grid)


def filtered(image: Image, kind: str, filtering: Filtering) -> Iterator[Volume | None]:
    """In the order of `Protocol.image_names`. None where the image is too small for the filter."""
    if kind == "LoG":
        for sigma in filtering.sigma:
            least = np.maximum(np.ceil(sigma / image.grid.spacing) + 1, 4)
            fits = (image.grid.shape >= least).all()
            yield (
                sitk.GetArrayFromImage(sitk.LaplacianRecursiveGaussian(to_itk(image), sigma, True))
                if fits
                else None
            )
    elif kind == "Wavelet":
        array = image.array.T
        even = np.pad(array, [(0, size % 2) for size in array.shape], "wrap")
        (bands,) = pywt.swtn(even, filtering.wavelet, level=1, axes=(2, 1, 0))
        for band in BANDS:
            yield bands[band.replace("L", "a").replace("H", "d")][tuple(map(slice, array.shape))]
    else:
        yield image.array.T


def bias_corrected(scan: Image, healthy: Image) -> Image:
    """By N4, fitted to the `healthy` brain, which leaves a tumour's own brightness alone."""
    small = averaged(scan, _N4_MM)
    inside = (resample(healthy, small.grid, nearest=True).array != 0) & (small.array > 0)
    n4 = sitk.N4BiasFieldCorrectionImageFilter()
    n4.SetMaximumNumberOfIterations([25] * 3)
    n4.Execute(to_itk(small), to_itk(Image(inside.astype(np.uint8), small.grid)))
    field = sitk.GetArrayFromImage(n4.GetLogBiasFieldAsImage(to_itk(scan))).T
    middle = np.median(resample(Image(field, scan.grid), small.grid).array[inside])
    return Image(scan.array / np.exp(field - middle), scan.grid)


def _reach(protocol: Protocol, grid: Grid) -> Volume:
    reach = np.zeros(3, int)
    if "Wavelet" in protocol.imageType:
        reach += pywt.Wavelet(protocol.filtering("Wavelet").wavelet).dec_len
    if "LoG" in protocol.imageType:
        widest = max(protocol.filtering("LoG").sigma)
        reach = np.maximum(reach, np.ceil(_SIGMAS_OF_REACH * widest / grid.spacing) + 2).astype(int)
    return reach
