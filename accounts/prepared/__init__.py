"""Queries that are compiled once. Django takes far longer to write a short query than to run it."""

from accounts.prepared.queries import prepared
from accounts.prepared.writes import remove, store

__all__ = ["prepared", "remove", "store"]
