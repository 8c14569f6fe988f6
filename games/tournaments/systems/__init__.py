"""Pairing and standings, without Django. A player is a number."""
