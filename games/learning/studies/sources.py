"""What a new chapter is made from: a game, lines from the analysis board, a set-up, or a branch."""

from contextlib import suppress

from django.http import Http404, QueryDict
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.models import User
from games.history.exports.queries import record_of
from games.learning.analysis.forms import PositionForm
from games.learning.analysis.queries import checked_board
from games.learning.editor.forms import SetupForm
from games.learning.reviews.queries import review_report
from games.learning.reviews.subjects import review_of
from games.learning.studies import access, exports
from games.models import Game, ImportedGame
from games.play.queries.games import games
from games.records.problems import RecordError
from games.records.setups import stones_of
from games.records.tree import Node, Tree, tree_of
from games.rules import PASS, Colour, Rule
from games.rules.point import parse_move
from games.rules.position import Position
from games.runtime.refusals import RefusedError

NAMES = ("game", "imported", "lines", "black", "white", "moves", "branch")
"""With none of these in its address, the page offers an empty board or a file."""


def tree_from(query: QueryDict, user: User) -> Tree:
    if "game" in query:
        game = get_object_or_404(games(), pk=query["game"], ended_at__isnull=False)
        return _with_review(tree_of(record_of(game)), game)
    if "imported" in query:
        imported = get_object_or_404(ImportedGame, pk=query["imported"])
        return _with_review(tree_of(imported.record), imported)
    if "branch" in query:
        return _branch(str(query["branch"]), user)
    if "lines" in query:
        return _lines(PositionForm(query).position(), str(query["lines"]).split(","))
    setup = SetupForm(query).setup()
    return Tree(size=setup.size, rule=setup.rule, setup=dict(setup.stones), turn=setup.turn)


def _branch(text: str, user: User) -> Tree:
    try:
        study_id, chapter_id, number = text.split(".")
        node = int(number)
    except ValueError:
        raise Http404 from None
    study, role = access.open_study(study_id, user)
    chapter = access.chapter_in(study, chapter_id)
    if access.is_hidden(chapter, role):
        raise RefusedError("hidden_exercise")
    return exports.branch_of(chapter, min(max(node, 0), chapter.next_node))


def _lines(board: Position, texts: list[str]) -> Tree:
    """The moves that all of them share, up to the last pass, stand for a set-up position."""
    lines = [checked_board(Position.parse(board.rule, board.size, text)).moves for text in texts]
    shared = next(
        (at for at, ply in enumerate(zip(*lines, strict=False)) if len(set(ply)) > 1),
        min(map(len, lines)),
    )
    set_up = max((at + 1 for at, move in enumerate(lines[0][:shared]) if move == PASS), default=0)
    stones, turn = stones_of(lines[0][:set_up]), Colour.of_ply(set_up)
    tree = Tree(size=board.size, rule=Rule(board.rule), setup=stones, turn=turn)
    for line in lines:
        node = tree.root
        for move in line[set_up:]:
            node = node.child(move)
    return tree


def _with_review(tree: Tree, game: Game | ImportedGame) -> Tree:
    """Each fault gets its reason as a comment, and the better line as a variation."""
    review = review_of(game)
    if review is None or not review.is_done or tree.setup:
        return tree
    report, line = review_report(review), list(tree.main_line())
    _add_note(tree.root, report["summary"])
    for fault in report["faults"]:
        node = line[fault["number"] - 1]
        better = _("{move} was better.").format(move=fault["better"][0])
        reason = (fault["reason"] or {}).get("text", "")
        _add_note(line[fault["number"]], f"{reason} {better}".strip())
        for move in fault["better"]:
            node = node.child(parse_move(move))
    return tree


def _add_note(node: Node, text: str) -> None:
    # An imported comment may be too long to add to.
    with suppress(RecordError):
        node.add_comment(text)
