"""Compact pages for other sites to frame. gomoku_site/middleware/embeds.py allows that."""
