"""Runs the worker's clearing up to its end, in this thread."""

from games.upkeep import abandoned, old_guests, old_rows


def run_pieces(pieces):
    for piece in pieces:
        while piece():
            pass


def clear_abandoned():
    run_pieces(abandoned.plan())


def clear_old():
    run_pieces(old_guests.plan())
    run_pieces(old_rows.plan())
