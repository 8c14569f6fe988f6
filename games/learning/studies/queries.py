"""What a page is told of a study. A tree is read one node at a time, whatever its size."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import timedelta
from itertools import islice

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.learning.editor.setups import Setup
from games.learning.studies import access, node_store, position_keys
from games.learning.studies.packing import marks_in
from games.models import Chapter, ChapterAttempt, Study, StudyNode
from games.records.setups import as_moves
from games.rules import PASS, Colour, Point, Rule
from games.rules.point import Move, parse_move
from games.runtime.refusals import RefusedError
from games.runtime.sockets import protocol

_PRESENTING_LAPSES = timedelta(hours=1)
_TWINS_SHOWN, _TWINS_LOOKED_AT = 4, 12


def path_to(chapter: Chapter, number: int) -> list[StudyNode]:
    if path := node_store.path_to(chapter.id, number):
        return path
    raise RefusedError("node_gone")


def children_of(node: StudyNode) -> list[StudyNode]:
    siblings = StudyNode.objects.filter(
        chapter=node.chapter_id, parent=node.number, removed_at=None
    )
    return sorted(siblings, key=lambda child: child.rank)


def set_up_stones(chapter: Chapter) -> dict[Point, Colour]:
    # PostgreSQL keeps a JSON object's keys in an order of its own.
    return {Point.parse(point): Colour(colour) for point, colour in sorted(chapter.setup.items())}


def turn_after(chapter: Chapter, path: Sequence[StudyNode]) -> Colour:
    return Colour(chapter.turn) if len(path) % 2 else Colour(chapter.turn).other


def stones_after(chapter: Chapter, path: Sequence[StudyNode]) -> dict[Point, Colour]:
    moves = (
        (parse_move(node.move), turn_after(chapter, path[:at]))
        for at, node in enumerate(path)
        if at
    )
    return set_up_stones(chapter) | {m: colour for m, colour in moves if isinstance(m, Point)}


def hashes_after(chapter: Chapter, path: Sequence[StudyNode]) -> position_keys.Hashes:
    return position_keys.of_stones(chapter.size, stones_after(chapter, path).items())


def bare_view(chapter: Chapter, path: Sequence[StudyNode]) -> protocol.NodeView:
    """A position with its notes, and nothing of what follows it."""
    node, turn = path[-1], turn_after(chapter, path)
    # With no rule set stated, nothing is ruled on, and the analysis board asks for one.
    setup = Setup(
        Rule(chapter.rule or Rule.FREESTYLE), chapter.size, stones_after(chapter, path), turn
    )
    position = setup.position() if chapter.rule else None
    forbidden = position.board().forbidden_points() if position and turn is Colour.BLACK else []
    notes = marks_in(node.marks)
    return {
        "chapter": chapter.id,
        "version": chapter.version,
        "node": node.number,
        "rule": chapter.rule,
        "size": chapter.size,
        "setup": [str(move) for move in as_moves(set_up_stones(chapter), Colour(chapter.turn))],
        "path": [_step(step) for step in path[1:]],
        "comment": node.comment,
        "title": notes["title"],
        "labels": notes["labels"],
        "marks": notes["marks"],
        "accepted": node.accepted,
        "position": list(position.moves) if position else None,
        "forbidden": [str(point) for point in forbidden],
        "winning_line": [str(point) for point in setup.five()] if chapter.rule else [],
        "next": [],
        "line": [],
        "twins": [],
    }


def view(study: Study, chapter: Chapter, number: int, role: access.Role) -> protocol.NodeView:
    if access.is_hidden(chapter, role):
        if number:
            raise RefusedError("hidden_exercise")
        return as_a_question(chapter, path_to(chapter, 0))
    path = path_to(chapter, number)
    shown = bare_view(chapter, path)
    shown["next"] = [_step(child) for child in children_of(path[-1])]
    shown["line"] = [_step(node) for node in node_store.main_line_after(chapter.id, number)]
    shown["twins"] = list(islice(_twins(study, chapter, path, role), _TWINS_SHOWN))
    return shown


def as_a_question(chapter: Chapter, path: Sequence[StudyNode]) -> protocol.NodeView:
    """A library labels its next moves, which would give the answer away."""
    shown, following = bare_view(chapter, path), {child.move for child in children_of(path[-1])}
    shown["labels"] = {at: text for at, text in shown["labels"].items() if at not in following}
    return shown


def _step(node: StudyNode) -> protocol.StudyStep:
    return {"node": node.number, "move": node.move}


def _twins(
    study: Study, chapter: Chapter, path: Sequence[StudyNode], role: access.Role
) -> Iterator[protocol.Twin]:
    """The same position elsewhere in the study, with its moves turned to this orientation."""
    if not (hashes := hashes_after(chapter, path)):
        return
    open_chapters = {c.id: c for c in access.chapters_of(study) if not access.is_hidden(c, role)}
    same = StudyNode.objects.filter(chapter__in=list(open_chapters), position=path[-1].position)
    for twin in same.exclude(pk=path[-1].pk)[:_TWINS_LOOKED_AT]:
        other, following = open_chapters[twin.chapter_id], children_of(twin)
        its_path = node_store.path_to(other.id, twin.number) if following or twin.comment else []
        if not its_path:
            continue
        for symmetry in islice(
            position_keys.symmetries_onto(hashes_after(other, its_path), hashes), 1
        ):
            labels = marks_in(twin.marks)["labels"]
            yield {
                "chapter": other.id,
                "node": twin.number,
                "turned": symmetry != 0,
                "comment": twin.comment,
                "next": [
                    {
                        "node": child.number,
                        "move": str(_turned(parse_move(child.move), symmetry, chapter.size)),
                        "label": labels.get(child.move, ""),
                    }
                    for child in following
                ],
            }


def _turned(move: Move, symmetry: int, size: int) -> Move:
    return position_keys.image(move, symmetry, size) if isinstance(move, Point) else PASS


def chapter_name(chapter: Chapter, place: int) -> str:
    return chapter.name or _("Chapter {number}").format(number=place)


def contents(study: Study, role: access.Role, user: User | None) -> dict[str, object]:
    done = ChapterAttempt.objects.filter(chapter__study=study, user=user, solved_at__isnull=False)
    solved = set(done.values_list("chapter", flat=True))
    return {
        "may_edit": role >= access.Role.EDITOR,
        "chapters": [
            {
                "id": chapter.id,
                "name": chapter_name(chapter, place),
                "version": chapter.version,
                "size": chapter.size,
                "start": 0 if access.is_hidden(chapter, role) else chapter.start,
                "exercise": chapter.is_exercise,
                "solved": chapter.id in solved,
            }
            for place, chapter in enumerate(access.chapters_of(study), 1)
        ],
    }


def message(study: Study) -> protocol.StudyMessage:
    """The same for every reader. It has the presenter's board, so that a class need not ask."""
    shown: protocol.StudyMessage = {
        "type": "study",
        "version": study.version,
        "presenter": None,
        "presented": None,
    }
    at = study.presented_at
    if study.presenter and at and at > timezone.now() - _PRESENTING_LAPSES:
        with suppress(RefusedError):
            chapter = access.chapter_in(study, study.presented_chapter)
            shown["presented"] = (
                as_a_question(chapter, path_to(chapter, study.presented_node))
                if chapter.is_exercise
                else view(study, chapter, study.presented_node, access.Role.READER)
            )
            shown["presenter"] = study.presenter.username
    return shown


def message_for(user: User | None, study_id: str) -> protocol.StudyMessage:
    return message(access.open_study(study_id, user)[0])
