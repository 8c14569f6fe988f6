from games.engine.training.exact import wins_in
from games.rules import Colour

_MOST_NODES = 20_000_000


def wins_within(engine, colour, moves):
    """In the engine's position, whoever is to move."""
    state = engine.state
    state["nodes"], state["node_limit"] = 0, _MOST_NODES
    wins = wins_in(state, int(colour is Colour.WHITE), moves)
    assert state["nodes"] < _MOST_NODES
    return wins
