"""The transfer syntaxes that lose information. Unlike `codecs`, this needs no decoder."""

from pydicom import uid

ALWAYS_LOSSY = (uid.JPEGBaseline8Bit, uid.JPEGExtended12Bit)
MAYBE_LOSSY = (uid.JPEGLSNearLossless, uid.JPEG2000, uid.HTJ2K)
LOSSY_METHODS = {  # PS3.3 C.7.6.1.1.5.1
    **dict.fromkeys(ALWAYS_LOSSY, "ISO_10918_1"),
    uid.JPEGLSNearLossless: "ISO_14495_1",
    uid.JPEG2000: "ISO_15444_1",
    uid.HTJ2K: "ISO_15444_15",
}
