from games.models.chat import ChatMessage
from games.models.game import Game, Move, Offer
from games.models.presence import Connection, Process, Pulse
from games.models.score import Score
from games.models.table import Seat, Table

__all__ = [
    "ChatMessage",
    "Connection",
    "Game",
    "Move",
    "Offer",
    "Process",
    "Pulse",
    "Score",
    "Seat",
    "Table",
]
