"""From an uploaded picture to an avatar or a logo. It runs in a helper process, without Django."""

import io
import warnings
from collections.abc import Callable

from PIL import ExifTags, Image, ImageOps

_SIDE = 256
# Counted after a JPEG has been scaled down in the decoder, so any photo that Pillow opens fits.
_MAX_DECODED_PIXELS = 25_000_000
_ROWS_AT_A_TIME = 256


def to_avatar(data: bytes) -> bytes | str:
    """An upright square WebP that keeps nothing of the file but its pixels, or why not."""
    return _converted(data, _middle_square, "WEBP")


def to_logo(data: bytes) -> bytes | str:
    """The same as a PNG, which every browser takes as an icon, and with nothing cut off."""
    return _converted(data, _whole_on_white, "PNG")


def _converted(
    data: bytes, squared: Callable[[Image.Image], Image.Image], kind: str
) -> bytes | str:
    # Pillow warns of a phone's 108 megapixels, which are never decoded in full.
    warnings.simplefilter("ignore", Image.DecompressionBombWarning)
    try:
        with Image.open(io.BytesIO(data), formats=["JPEG", "PNG", "WEBP", "GIF"]) as image:
            image.draft("RGB", (2 * _SIDE, 2 * _SIDE))
            if image.width * image.height > _MAX_DECODED_PIXELS:
                return "too_many_pixels"
            square = squared(image)
            square.getexif().update(_orientation(image))
            ImageOps.exif_transpose(square, in_place=True)
    except (Image.DecompressionBombError, MemoryError):
        return "too_many_pixels"
    except (OSError, ValueError, SyntaxError):
        return "unreadable"
    square.info.clear()
    output = io.BytesIO()
    square.save(output, kind, quality=85)
    return output.getvalue()


def _middle_square(image: Image.Image) -> Image.Image:
    """A strip at a time, because each step would copy the whole of a picture of 100 MB."""
    side = min(image.size)
    left, top = (image.width - side) // 2, (image.height - side) // 2
    narrow = Image.new("RGBA", (_SIDE, side))
    for row in range(0, side, _ROWS_AT_A_TIME):
        strip = image.crop((left, top + row, left + side, top + min(side, row + _ROWS_AT_A_TIME)))
        if strip.mode.startswith("I"):
            # Converting 16-bit greys would clip nearly all of them to white.
            strip = strip.point(lambda grey: grey / 256)
        narrow.paste(strip.convert("RGBA").resize((_SIDE, strip.height)), (0, row))
    return narrow.resize((_SIDE, _SIDE))


def _whole_on_white(image: Image.Image) -> Image.Image:
    """Dark lettering on nothing would vanish in the dark theme."""
    if image.mode.startswith("I"):
        image = image.point(lambda grey: grey / 256)
    fitted = ImageOps.pad(image.convert("RGBA"), (_SIDE, _SIDE), Image.Resampling.LANCZOS)
    return Image.alpha_composite(Image.new("RGBA", fitted.size, "white"), fitted).convert("RGB")


def _orientation(image: Image.Image) -> dict[int, int]:
    return {ExifTags.Base.Orientation: image.getexif().get(ExifTags.Base.Orientation, 1)}
