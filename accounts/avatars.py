import io
import zlib
from typing import IO

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import F
from django.template.loader import render_to_string
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _
from PIL import Image, ImageOps

from accounts.models import Avatar, User

MAX_UPLOAD_MB = 20
_SIDE = 256
# Counted after a JPEG has been scaled down in the decoder, so any photo that Pillow opens fits.
_MAX_DECODED_PIXELS = 25_000_000
_REFUSALS = {
    "too_many_pixels": _("The picture has too many pixels. Use a smaller one."),
    "unreadable": _("That is not a whole JPEG, PNG, WebP or GIF picture."),
    "failed": _("The picture could not be processed. Try again, or use a smaller one."),
    "busy": _("Many pictures are being processed just now. Try again in a minute."),
}


def from_upload(owner: User, upload: UploadedFile) -> bytes:
    """The avatar as WebP. This waits for a helper process, so call it outside any transaction."""
    if (upload.size or 0) > MAX_UPLOAD_MB * 1024 * 1024:
        raise ValidationError(_("The picture is over %(limit)d MB.") % {"limit": MAX_UPLOAD_MB})
    avatar: bytes | str = import_string(settings.PICTURE_DECODER)(owner, upload.read())
    if isinstance(avatar, str):
        raise ValidationError(_REFUSALS[avatar], code=avatar)
    return avatar


def reencode(upload: IO[bytes], size: int) -> bytes:
    """An upright square WebP that keeps nothing of the file but its pixels."""
    if size > MAX_UPLOAD_MB * 1024 * 1024:
        raise ValidationError(_("The picture is over %(limit)d MB.") % {"limit": MAX_UPLOAD_MB})
    try:
        with Image.open(upload, formats=["JPEG", "PNG", "WEBP", "GIF"]) as image:
            image.draft("RGB", (2 * _SIDE, 2 * _SIDE))
            if image.width * image.height > _MAX_DECODED_PIXELS:
                raise Image.DecompressionBombError
            upright = ImageOps.exif_transpose(image)
            if upright.mode.startswith("I"):
                # Converting 16-bit greys would clip nearly all of them to white.
                upright = upright.point(lambda grey: grey / 256)
            square = ImageOps.fit(upright.convert("RGBA"), (_SIDE, _SIDE))
    except Image.DecompressionBombError:
        raise ValidationError(_("The picture has too many pixels. Use a smaller one.")) from None
    except (OSError, ValueError, SyntaxError):
        raise ValidationError(_("That is not a whole JPEG, PNG, WebP or GIF picture.")) from None
    square.info.clear()
    output = io.BytesIO()
    square.save(output, "WEBP", quality=85)
    return output.getvalue()


@transaction.atomic
def replace(user: User, webp: bytes | None) -> None:
    """Store an avatar, or go back to the generated one."""
    User.objects.filter(pk=user.pk).update(avatar_version=F("avatar_version") + 1)
    if webp is None:
        Avatar.objects.filter(user=user).delete()
    else:
        Avatar.objects.update_or_create(user=user, defaults={"webp": webp})


def generated_svg(user: User) -> str:
    hue = zlib.crc32(user.name_key.encode()) % 360
    context = {"hue": str(hue), "initial": user.username[0].upper(), "robot": user.is_computer}
    return render_to_string("accounts/avatar.svg", context)
