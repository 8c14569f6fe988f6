"""Runs the worker's clearing up to its end, in this thread."""

from games.commands import guests, housekeeping
from games.commands import sweep as sweeping


def run_pieces(pieces):
    for piece in pieces:
        while piece():
            pass


def sweep():
    run_pieces(sweeping.plan())


def clear_up():
    run_pieces(guests.plan())
    run_pieces(housekeeping.plan())
