"""Move lists: `h8i9g7` or `h8 i9 g7`, a game on each line."""

import re
from collections import Counter
from functools import partial
from itertools import islice

from games.records.limits import MAX_GAMES, MAX_MOVES
from games.records.notation import SCORES, Word, add_move, words
from games.records.problems import Problem, RecordError
from games.records.record import Draft, Entry, Found, Record, require_few_parts
from games.records.text import fold, numbered_lines

_LABEL = re.compile(r"([^:]{1,100}):")
_JSON_OBJECT = re.compile(r'[\s\[]*+\{\s*"')
# More words than this cannot be a game, with a number before each move.
_MOST_WORDS = 2 * MAX_MOVES + 3


def find(text: str) -> Found:
    # Its points would be picked out, and its rule set and size silently lost.
    if _JSON_OBJECT.match(text):
        raise RecordError("unknown_format")
    games: list[list[Word]] = []
    played = 0
    for count, (number, line) in enumerate(numbered_lines(text)):
        if count > 4 * MAX_GAMES and len(games) < count / 100:
            raise RecordError("unknown_format")
        found = list(islice(words(_without_label(line), number), _MOST_WORDS))
        if _is_title(line, found) and not (games and [word.kind for word in found] == ["score"]):
            yield Problem.of("skipped_line", line=number, text=line)
            continue
        if not (games and _continues(games[-1], played, found)):
            games.append([])
            played = 0
        games[-1] += found
        require_few_parts(len(games[-1]))
        played += sum(word.is_move for word in found)
        if len(games) > MAX_GAMES:
            break
    points = Counter(word.text for game in games for word in game if word.kind == "point")
    if games and all(sum(word.is_move for word in game) <= 2 for game in games):
        games = [[word for game in games for word in game]]
    elif len(games) > 1 and len(points) == points.total():
        yield Problem("lines_as_games")
    for game in games:
        yield Entry(game[0].line, partial(_read, game))


def write(record: Record) -> str:
    return " ".join(record.placed_moves) + "\n"


def _without_label(line: str) -> str:
    """Such as `Game 3:`."""
    label = _LABEL.match(fold(line))
    if label is None:
        return line
    found = list(words(label[1]))
    is_label = any(word.kind in ("other", "colour") for word in found)
    return line[label.end() :] if is_label and sum(word.is_move for word in found) < 2 else line


def _is_title(line: str, found: list[Word]) -> bool:
    """A line with a slip in it is still a game, so that the slip is reported."""
    moves = sum(word.is_move for word in found)
    others = sum(word.kind in ("other", "colour") for word in found)
    if not moves or fold(line).startswith(("#", "//")):
        return True
    return moves < 3 and others >= moves and not (found[0].is_move and len(found) == 2)


def _continues(game: list[Word], played: int, found: list[Word]) -> bool:
    """Move numbers, which count stones or pairs, show that a game has been wrapped."""
    if game[-1].kind == "score":
        return False
    if game[-1].kind == "number" or found[0].kind == "score":
        return True
    if game[0].kind == "number" and game[0].text != "1":
        # The games are numbered, not their moves.
        return False
    for word in found:
        if word.kind == "number":
            before = int(word.text) - 1
            return played in (before, 2 * before)
        played += word.is_move
    return False


def _read(game: list[Word]) -> Draft:
    draft = Draft()
    if game[-1].kind == "score":
        draft.result, game = SCORES[game[-1].text], game[:-1]
    numbers = [word for word in game if word.kind == "number"]
    for word in game:
        # A number that counts nothing is a point that has lost its letter.
        before = int(word.text) - 1 if word.kind == "number" else None
        labels_game = word is game[0] and len(numbers) == 1
        if before is None or not (labels_game or len(draft.moves) in (before, 2 * before)):
            add_move(draft, word)
    return draft
