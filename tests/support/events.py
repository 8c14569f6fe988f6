"""Runs a tournament by its commands, with this thread as the worker."""

from games.models import Game, Job, Tournament
from games.play.commands import deadlines, quitting
from games.play.settings import TableSettings
from games.rules.actions import parse_action
from games.tournaments.commands import entries, organising, pairing, rounds
from games.tournaments.queries import messages
from games.tournaments.queries.state import load
from games.tournaments.settings import TournamentSettings
from tests.support.jobs import run_if_due
from tests.support.tables import connect, person, play
from tests.support.upkeep import run_pieces


class Event:
    def __init__(self, players=4, system="swiss", start=True, game=None, names=(), **settings):
        self.organiser = person()
        settings = {"break_seconds": 0, "game": TableSettings(**game or {}), **settings}
        self.id = organising.create(
            self.organiser, TournamentSettings("Club night", system, **settings)
        ).id
        self.players = [person(name) for name in names or [None] * players]
        for player in self.players:
            entries.join(player, self.id)
        if start:
            self.organise(organising.start)

    @property
    def stored(self):
        return Tournament.objects.get(pk=self.id)

    @property
    def state(self):
        return load(self.stored)

    @property
    def points(self):
        state = self.state
        return {state.user(key): standing.points for key, standing in state.standings.items()}

    @property
    def announced(self):
        return [row.kind for row in reversed(self.state.announcements)]

    @property
    def live_games(self):
        return list(
            Game.objects.filter(pairing__tournament=self.id, ended_at=None).order_by("pairing__pk")
        )

    def organise(self, command, *arguments, **options):
        command(self.organiser, self.id, *arguments, **options)
        return self.work()

    def pairings(self, number):
        state = self.state
        return [
            messages.pairing_row(state, board) for board in state.boards if board.round == number
        ]

    def status_of(self, player):
        return self.state.entrants[player.pk].status

    def work(self):
        """Everything that is due, deadlines too."""
        for game in self.live_games:
            deadlines.enforce_deadline(game.table_id)
        for _ in range(3):
            run_pieces(rounds.plan())
            for job in Job.objects.filter(kind=pairing.JOB.name, finished_at=None):
                assert not run_if_due(pairing.JOB, job).error
        return self

    def play_round(self):
        """Every opener wins."""
        for game in self.live_games:
            win(game)
        return self.work()

    def play_to_the_end(self):
        while self.live_games:
            self.play_round()
        return self


def arrive(game, *players):
    return [connect(player, game.table_id) for player in players or (game.black, game.white)]


def move(game, actions):
    for action in actions.split():
        game.refresh_from_db()
        play(game.player(game.to_act), game.table_id, parse_action(action), game.turn_id)
    game.refresh_from_db()


def win(game, winner=None):
    quitting.resign(game.black if winner == game.white else game.white, game.table_id)
