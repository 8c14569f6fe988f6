"""How much a search for a forced win may do before it gives up."""

from collections.abc import Callable

_NODES_BETWEEN_CHECKS = 256


class SearchLimitError(Exception):
    """The search stopped at its limit, so there may or may not be a win."""


class SearchLimit:
    """Counted in nodes, so that a busy machine answers as an idle one does."""

    def __init__(self, most_nodes: int, cancelled: Callable[[], bool] = lambda: False) -> None:
        self.nodes, self.most_nodes, self._cancelled = 0, most_nodes, cancelled

    def count(self) -> None:
        self.nodes += 1
        if self.nodes > self.most_nodes or (
            self.nodes % _NODES_BETWEEN_CHECKS == 0 and self._cancelled()
        ):
            raise SearchLimitError
