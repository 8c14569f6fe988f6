from django.contrib.auth import password_validation
from django.utils.translation import gettext as _


class MinimumLengthValidator(password_validation.MinimumLengthValidator):
    """Django's catalogue has no Chinese for its own wording of this."""

    def get_error_message(self) -> str:
        message = _("This password is too short. It must contain at least %(least)d characters.")
        return message % {"least": self.min_length}
