import zlib

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import F
from django.template.loader import render_to_string
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _

from accounts.models import Avatar, User

MAX_UPLOAD_MB = 20
_REFUSALS = {
    "too_many_pixels": _("The picture has too many pixels. Use a smaller one."),
    "unreadable": _("That is not a whole JPEG, PNG, WebP or GIF picture."),
    "failed": _("The picture could not be processed. Try again, or use a smaller one."),
    "busy": _("Many pictures are being processed just now. Try again in a minute."),
}


def from_upload(owner: User, upload: UploadedFile, as_logo: bool = False) -> bytes:
    """An avatar as WebP, or a logo as PNG. It waits, so call it outside any transaction."""
    if (upload.size or 0) > MAX_UPLOAD_MB * 1024 * 1024:
        raise ValidationError(_("The picture is over %(limit)d MB.") % {"limit": MAX_UPLOAD_MB})
    avatar: bytes | str = import_string(settings.PICTURE_DECODER)(owner, upload.read(), as_logo)
    if isinstance(avatar, str):
        raise ValidationError(_REFUSALS[avatar], code=avatar)
    return avatar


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
