"""Personal tokens, with which a program acts as a member."""

import hashlib
import secrets
from collections.abc import Collection

from django.db.models import QuerySet

from accounts.models import Token, User
from accounts.prepared import prepared

MAX_TOKENS = 20
# Makes a token easy to recognise where it should not be, such as in a repository.
_PREFIX = "gmk_"


def issue(user: User, name: str) -> str:
    """Make a token. What is returned is stored nowhere."""
    secret = _PREFIX + secrets.token_urlsafe(32)
    Token.objects.create(user=user, name=name, digest=_digest(secret))
    return secret


def presented_digest(authorization: str) -> str | None:
    """None for a header of another scheme, which a proxy may have asked for."""
    scheme, _, secret = authorization.strip().partition(" ")
    return _digest(secret.strip()) if scheme.lower() == "bearer" else None


def users_by_digest(digests: Collection[str]) -> dict[str, User]:
    """Leaves out revoked tokens, and those of deactivated accounts."""
    return {token.digest: token.user for token in _valid(digests)}


@prepared
def _valid(digests: Collection[str]) -> QuerySet[Token]:
    return Token.objects.filter(digest__in=digests, user__is_active=True).select_related("user")


def _digest(secret: str) -> str:
    # 256 random bits cannot be guessed, so a slow or salted hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
