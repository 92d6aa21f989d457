"""Checking a picture file, and naming it by its hash."""

import hashlib
import io
import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.model.pictures import Picture

if TYPE_CHECKING:
    from PIL.Image import Image

SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp")
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
# The formats whose bytes are kept as they are. A phone's JPEG with a second view in it is an MPO to Pillow.
_KEPT_AS = {"PNG": "png", "JPEG": "jpg", "MPO": "jpg", "WEBP": "webp"}
_ORIENTATION = 0x0112  # the EXIF tag
_TURNED = range(2, 9)  # its values for a picture that is not stored upright
_JPEG_QUALITY = 92
_TOO_MANY_PIXELS = f"The picture is over the limit of {limits.PICTURE_MEGAPIXELS} million pixels."
_TOO_MANY_BYTES = f"The picture is over the limit of {limits.PICTURE_MEGABYTES} MB."


def read_picture(data: bytes, caption: str = "") -> tuple[Picture, bytes]:
    """Check a picture, and return its record with the bytes to keep: an upright PNG, JPEG or WebP."""
    from PIL import Image, UnidentifiedImageError

    if len(data) > limits.PICTURE_MEGABYTES * 10**6:
        raise Refusal(_TOO_MANY_BYTES)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            kept, suffix, (width, height) = _upright(image, data)
    except Image.DecompressionBombError:
        raise Refusal(_TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        raise Refusal("That is not a PNG, JPEG, WebP, GIF or BMP picture, or it is damaged.") from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Refusal("The picture is damaged or cut short.") from None
    name = f"{hashlib.sha256(kept).hexdigest()}.{suffix}"
    return Picture(name, width, height, caption.strip()[: limits.TEXT]), kept


def read_picture_file(path: Path) -> tuple[Picture, bytes]:
    """Read a picture from a file, whose name becomes its caption. A refusal names the file."""
    try:
        if not path.is_file():
            raise Refusal("There is no such file.")
        if path.stat().st_size > limits.PICTURE_MEGABYTES * 10**6:
            raise Refusal(_TOO_MANY_BYTES)
        return read_picture(path.read_bytes(), path.stem.encode(errors="replace").decode())
    except OSError as error:
        raise Refusal(f"{path.name} could not be read: {error.strerror}.") from None
    except Refusal as refusal:
        raise Refusal(f"{path.name}: {refusal}") from None


def _upright(image: "Image", data: bytes) -> tuple[bytes, str, tuple[int, int]]:
    """Decode a picture to prove it whole, and return the bytes to keep, their suffix and the size in pixels."""
    from PIL import ImageOps

    size = image.size
    if size[0] * size[1] > limits.PICTURE_MEGAPIXELS * 10**6:
        raise Refusal(_TOO_MANY_PIXELS)
    suffix = _KEPT_AS.get(image.format or "")
    if suffix and image.getexif().get(_ORIENTATION) not in _TURNED:
        image.draft(None, (1, 1))  # A JPEG is then read to its end at an eighth of its size, which is quicker.
        image.load()
        return data, suffix, size
    turned = ImageOps.exif_transpose(image)
    encoded = io.BytesIO()
    if suffix == "jpg":
        turned.save(encoded, "JPEG", quality=_JPEG_QUALITY, icc_profile=image.info.get("icc_profile"))
    else:
        suffix = "png"
        turned.save(encoded, "PNG", compress_level=3)
    return encoded.getvalue(), suffix, turned.size
