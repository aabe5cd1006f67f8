"""An earlier visit, laid on the open study's grid."""

import numpy as np

from gliomaseg.client.api import Client
from gliomaseg.client.result import Result
from gliomaseg.client.viewer.display import Display, window_of
from gliomaseg.contract import FlagCode, InvalidInput, Json
from gliomaseg.contract.anatomy import key_sequences
from gliomaseg.contract.course import VisitFacts
from gliomaseg.contract.names import SMALL_BRAIN

_ABOUT_THE_MATCH = (FlagCode.WEAK_ALIGNMENT, FlagCode.HEAD_UNCHECKED)


class Earlier:
    def __init__(
        self, client: Client, name: str, earlier: Result, now: Result, display: Display
    ) -> None:
        """Raises `InvalidInput` if the two cannot be registered, or are not of one head."""
        visits = [(earlier, VisitFacts(name)), (now, VisitFacts("this study"))]
        listed = sorted(client.timeline(visits).report["visits"], key=lambda v: v["given_as"])
        own, other = (np.array(visit["to_first"]) for visit in listed)
        self._from_display = np.linalg.inv(own) @ other @ display.to_world
        self._shape = display.describe()["shape"]
        self._volumes = {"mask": earlier.array()}
        if SMALL_BRAIN in earlier.files:
            both, affine = earlier.array(SMALL_BRAIN)
            for index, sequence in enumerate(key_sequences(earlier.report["sequences"])):
                self._volumes[sequence] = both[..., index], affine
        for scan in earlier.report["sequences"]:
            if f"images/{scan}.nii.gz" in earlier.files:
                self._volumes[scan] = earlier.array(f"images/{scan}")
        doubts = [
            flag["message"]
            for visit in listed
            for flag in visit["flags"]
            if flag["code"] in _ABOUT_THE_MATCH
        ]
        self.description: Json = {
            "name": listed[0]["date"] or name,
            "doubts": list(dict.fromkeys(doubts)),
            "windows": {k: window_of(v) for k, (v, _) in self._volumes.items() if k != "mask"},
        }

    def voxels(self, name: str) -> bytes:
        """Of its "mask" as uint8, or a sequence as float32, by the nearest voxel."""
        if name not in self._volumes:
            raise InvalidInput(f"The earlier visit has no {name}.")
        array, affine = self._volumes[name]
        into = (np.linalg.inv(affine) @ self._from_display).astype(np.float32)
        k, j, i = np.ix_(*(np.arange(size, dtype=np.float32) for size in self._shape[::-1]))
        padded = np.pad(array.astype(np.uint8 if name == "mask" else np.float32), 1)
        indices = [
            np.rint(a * i + b * j + start + 1 + c * k).astype(np.int32).clip(0, size - 1)
            for (a, b, c, start), size in zip(into, padded.shape, strict=False)
        ]
        return bytes(padded[*indices].tobytes())
