"""Runs the worker's clearing up to its end, in this thread."""

from games.upkeep import abandoned as sweeping
from games.upkeep import old_guests, old_rows


def run_pieces(pieces):
    for piece in pieces:
        while piece():
            pass


def sweep():
    run_pieces(sweeping.plan())


def clear_up():
    run_pieces(old_guests.plan())
    run_pieces(old_rows.plan())
