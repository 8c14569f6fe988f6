from enum import StrEnum


class Colour(StrEnum):
    BLACK = "black"
    WHITE = "white"

    @property
    def other(self) -> "Colour":
        return Colour.WHITE if self is Colour.BLACK else Colour.BLACK

    @classmethod
    def of_ply(cls, ply: int) -> "Colour":
        """The colour that moves after `ply` moves have been played."""
        return cls.WHITE if ply % 2 else cls.BLACK
