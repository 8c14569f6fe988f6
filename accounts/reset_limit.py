"""Shared by the page that spends it and by the mail queue, which refunds a mail that failed."""

from accounts.throttle import Limit

# The subject is the address, casefolded.
RESETS_FOR_EMAIL = Limit("reset", attempts=3, seconds=3600)
