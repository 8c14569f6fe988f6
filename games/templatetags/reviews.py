from django import template

from accounts.models import User
from games.learning.reviews.subjects import colour_played
from games.models import Game, ImportedGame

register = template.Library()


@register.filter
def colour_played_by(game: Game | ImportedGame, user: object) -> str:
    return colour_played(game, user if isinstance(user, User) else None) or ""
