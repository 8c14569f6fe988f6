from games.models.backup import LastBackup
from games.models.call import Call
from games.models.chat import ChatMessage
from games.models.engine_work import Analysis, Review
from games.models.explorer import ImportedMove, MoveTally
from games.models.game import Game, Move, Offer
from games.models.imports import ImportedGame
from games.models.job import Job, JobInput
from games.models.lesson import SolvedExercise
from games.models.matchmaking import Challenge, Seek
from games.models.notification import Notification, Subscription
from games.models.presence import Connection, Process, Pulse
from games.models.puzzle import Attempt, Puzzle, Run, SolvedDay, Solver
from games.models.rating import Rating
from games.models.score import Rivalry, Score, Streak
from games.models.slow import Plan, Vacation
from games.models.study import Chapter, ChapterAttempt, Study, StudyMember, StudyNode
from games.models.table import Seat, Table
from games.models.tournament import Announcement, Entrant, Pairing, Tournament

__all__ = [
    "Analysis",
    "Announcement",
    "Attempt",
    "Call",
    "Challenge",
    "Chapter",
    "ChapterAttempt",
    "ChatMessage",
    "Connection",
    "Entrant",
    "Game",
    "ImportedGame",
    "ImportedMove",
    "Job",
    "JobInput",
    "LastBackup",
    "Move",
    "MoveTally",
    "Notification",
    "Offer",
    "Pairing",
    "Plan",
    "Process",
    "Pulse",
    "Puzzle",
    "Rating",
    "Review",
    "Rivalry",
    "Run",
    "Score",
    "Seat",
    "Seek",
    "SolvedDay",
    "SolvedExercise",
    "Solver",
    "Streak",
    "Study",
    "StudyMember",
    "StudyNode",
    "Subscription",
    "Table",
    "Tournament",
    "Vacation",
]
