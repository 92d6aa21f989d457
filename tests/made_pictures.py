"""Small picture files for the tests."""

import io
from random import Random

from PIL import Image


def picture_bytes(colour="red", size=(40, 30), kind="PNG", **options):
    encoded = io.BytesIO()
    Image.new("RGB", size, colour).save(encoded, kind, **options)
    return encoded.getvalue()


def noise_bytes(side, kind="PNG", seed=0):
    """A picture that does not compress: about three bytes a pixel."""
    encoded = io.BytesIO()
    Image.frombytes("RGB", (side, side), Random(seed).randbytes(3 * side * side)).save(encoded, kind)
    return encoded.getvalue()


def picture_file(folder, colour="red", size=(40, 30)):
    path = folder / f"{colour}.png"
    path.write_bytes(picture_bytes(colour, size))
    return path
