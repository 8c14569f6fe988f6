"""Reads and writes record files. It imports only the rules."""
