class MalformedMoveError(ValueError):
    """The text is not a move on any board."""


class IllegalMoveError(ValueError):
    """A well-formed move that the position does not allow. `code` says why."""

    def __init__(self, code: str, message: str, **details: str) -> None:
        super().__init__(message)
        self.code = code
        self.details = details


class ForbiddenMoveError(IllegalMoveError):
    """Black's double three, double four or overline in renju. `reason` says which."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__("forbidden", message)
        self.reason = reason
