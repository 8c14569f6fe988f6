from games.models.chat import ChatMessage
from games.models.game import Game, Move, Offer
from games.models.imports import ImportedGame
from games.models.matchmaking import Challenge, Seek
from games.models.presence import Connection, Process, Pulse
from games.models.rating import Rating
from games.models.score import Score, Streak
from games.models.table import Seat, Table

__all__ = [
    "Challenge",
    "ChatMessage",
    "Connection",
    "Game",
    "ImportedGame",
    "Move",
    "Offer",
    "Process",
    "Pulse",
    "Rating",
    "Score",
    "Seat",
    "Seek",
    "Streak",
    "Table",
]
