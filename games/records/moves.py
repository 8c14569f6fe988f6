"""Move lists: `h8i9g7` or `h8 i9 g7`, a game on each line."""

import re
from collections import Counter
from functools import partial
from itertools import islice

from games.records import letter_pairs, links
from games.records.limits import MAX_GAMES, MAX_MOVES
from games.records.notation import SCORES, Word, add_move, words
from games.records.problems import Problem, RecordError
from games.records.record import Draft, Entry, Found, Record, require_few_parts, result_named
from games.records.text import fold, numbered_lines
from games.rules import Colour

_LABEL = re.compile(r"([^:]{1,100}):")
_JSON_OBJECT = re.compile(r'[\s\[]*+\{\s*"')
_RESULT = (
    r"(?:black|white) w[io]ns?|draw|[bw]\+[a-z]{0,6}(?![a-z0-9])|[黑黒白][棋方]?[胜勝]|和棋|平局"
)
_RESULT_FIRST = re.compile(
    rf"""[\s"(\[]*+(?P<result>{_RESULT}|1-0|0-1|1/2-1/2|½-½|(?P<colour>black|white)(?!\s*:))"""
    r"""[\s"):,;|\]]*+(?=[a-z]|1\.)""",
    re.IGNORECASE,
)
_RESULT_LAST = re.compile(rf"""(?<![a-z])(?P<result>{_RESULT})[\s").,;!\]]*+$""", re.IGNORECASE)
_SCORE_OF = {result: score for score, result in SCORES.items()}
# More words than this cannot be a game, with a number before each move.
_MOST_WORDS = 2 * MAX_MOVES + 3


def find(text: str) -> Found:
    # JSON's points would be picked out, and its rule set and size silently lost. A picture or a
    # program has points in it by chance.
    if _JSON_OBJECT.match(text) or text.count("\ufffd") > 10 + len(text) / 20:
        raise RecordError("unknown_format")
    games: list[list[Word]] = []
    # Games that are not written as words.
    others: list[Entry] = []
    played = 0
    for count, (number, whole_line) in enumerate(numbered_lines(text)):
        if count > 4 * MAX_GAMES and len(games) + len(others) < count / 100:
            raise RecordError("unknown_format")
        if len(games) + len(others) > MAX_GAMES:
            break
        if linked := _linked_games(whole_line, number):
            others += linked
            continue
        line, result = _without_result(links.LINK.sub("", whole_line))
        if letter_pairs.is_game(line):
            others.append(Entry(number, partial(letter_pairs.read, line, result)))
            continue
        found = list(islice(words(line, number), _MOST_WORDS))
        if result:
            found.append(Word("score", _SCORE_OF[result], number))
        if _is_title(line, found) and not (games and [word.kind for word in found] == ["score"]):
            yield Problem.of("skipped_line", line=number, text=whole_line)
            continue
        if not (games and _continues(games[-1], played, found)):
            games.append([])
            played = 0
        games[-1] += found
        require_few_parts(len(games[-1]))
        played += sum(word.is_move for word in found)
    if not (games or others) and links.LINK.match(text.lstrip()):
        raise RecordError("link_without_moves")
    points = Counter(word.text for game in games for word in game if word.kind == "point")
    if games and all(sum(word.is_move for word in game) <= 2 for game in games):
        games = [[word for game in games for word in game]]
    elif len(games) > 1 and len(points) == points.total():
        yield Problem("lines_as_games")
    entries = [*others, *(Entry(game[0].line, partial(_read, game)) for game in games)]
    yield from sorted(entries, key=lambda entry: entry.line or 0)


def write(record: Record) -> str:
    return " ".join(record.placed_moves) + "\n"


def _linked_games(line: str, number: int) -> list[Entry]:
    found = islice(links.LINK.finditer(fold(line)), MAX_GAMES + 1)
    return [Entry(number, partial(links.read, at[0])) for at in found if links.moves_in(at[0])]


def _without_result(line: str) -> tuple[str, str]:
    """The line without its label or a result in words or in front, and that result."""
    if first := _RESULT_FIRST.match(fold(line)):
        rest = line[first.end() :]
        # In `black h8 white i9` the colours name the movers.
        found = list(islice(words(rest), 3))
        names_mover = [word.kind for word in found[1:2]] in ([], ["colour"], ["number"])
        if not (first["colour"] and names_mover and not letter_pairs.is_game(rest)):
            return rest, result_named(first["result"])
    if (unlabelled := _without_label(line)) != line and _RESULT_FIRST.match(fold(unlabelled)):
        return _without_result(unlabelled)
    tail = max(0, len(unlabelled) - 40)
    if last := _RESULT_LAST.search(fold(unlabelled), tail):
        return unlabelled[: last.start()], result_named(last["result"])
    return unlabelled, ""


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
    others = sum(word.kind == "other" for word in found)
    if others:
        others += sum(word.kind == "colour" for word in found)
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
        if word.kind == "colour" and word.text == Colour.of_ply(len(draft.moves)):
            continue
        # A number that counts nothing is a point that has lost its letter.
        before = int(word.text) - 1 if word.kind == "number" else None
        labels_game = word is game[0] and len(numbers) == 1
        if before is None or not (labels_game or len(draft.moves) in (before, 2 * before)):
            add_move(draft, word)
    return draft
