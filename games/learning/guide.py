"""The "How to play" page. Its diagrams are real positions, drawn from what the rules say of them."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe
from django_stubs_ext import StrOrPromise

from games.models.labels import OPENINGS, RULES
from games.play.queries.opening import step_message
from games.rules.match import Match


class Topic(NamedTuple):
    name: str
    paragraphs: list[StrOrPromise]
    line: str
    caption: StrOrPromise


RULE_SETS = [
    Topic(
        "freestyle",
        [_("Five or more of your stones in an unbroken line win: across, down or diagonally.")],
        "f6 h7 g7 g8 h8 i8 j10 f9 i9",
        _("Black wins with five on a diagonal."),
    ),
    Topic(
        "standard",
        [_("Exactly five wins. Six or more in a line is allowed, but counts for nothing.")],
        "e8 g7 f8 h7 g8 i9 i8 g9 j8 j7 h8",
        _("Black has six, so the game goes on."),
    ),
    Topic(
        "caro",
        [
            _("Exactly five wins, unless your opponent’s stones touch both its ends."),
            _("The edge of the board does not count as a stone."),
        ],
        "f8 e8 g8 k8 h8 g7 i8 h9 j8",
        _("Black’s five is shut in at both ends, and does not win."),
    ),
    Topic(
        "renju",
        [
            _(
                "White wins with five or more. Black wins with exactly five, and has three forbidden moves, unless the move makes five:"
            ),
            _(
                "A double three makes two threes at once, each of which a legal move could turn into a four open at both ends. A double four makes two fours at once. An overline makes six or more."
            ),
            _("From the fourth move either player may pass. Two passes in a row draw."),
        ],
        "h8 g7 h9 i7 i10 f9 j10 k8",
        _("The cross marks a double three, forbidden to black."),
    ),
]

OPENING_RULES = [
    Topic(
        "pro",
        [
            _(
                "Black starts in the centre, and white plays anywhere. Black’s second stone goes outside the central 5×5 square."
            )
        ],
        "h8 i9",
        _("Black must play in the shaded area."),
    ),
    Topic(
        "long_pro",
        [_("As in pro, but black’s second stone goes outside the central 7×7 square.")],
        "h8 i9",
        _("Black must play in the shaded area."),
    ),
    Topic(
        "swap1",
        [
            _(
                "The first player places one black stone, anywhere. The second player then chooses a colour, and white moves next."
            ),
            _("A stone near the centre gives black too much, so it usually goes near an edge."),
        ],
        "c2",
        _("The second player now chooses a colour."),
    ),
    Topic(
        "swap",
        [
            _(
                "The first player places three stones: black, white, black. The second player then chooses a colour, so it pays to make the position even. White moves next."
            )
        ],
        "h8 i9 k6",
        _("The second player now chooses a colour."),
    ),
    Topic(
        "swap2",
        [
            _(
                "The first player places three stones: black, white, black. The second player takes white, takes black, or places a white and a black stone and lets the first player choose."
            ),
            _("Once the colours are settled, white moves."),
        ],
        "h8 i9 k6 g9 f6",
        _("The second player added stones 4 and 5, so the first chooses."),
    ),
    Topic(
        "rif",
        [
            _(
                "The first player places black in the centre, white within the central 3×3, and black within the 5×5. The second player chooses a colour."
            ),
            _(
                "White plays move 4. Black offers two fifth moves, which may not mirror each other. White keeps one and plays move 6."
            ),
        ],
        "h8 h9 j10 choose:white i9 propose:g9 propose:j9",
        _("White keeps one of the two offers."),
    ),
    Topic(
        "yamaguchi",
        [
            _(
                "The first player places three stones as in RIF, and declares a number from 1 to 12. The second player chooses a colour."
            ),
            _(
                "White plays move 4. Black offers as many fifth moves as were declared. White keeps one and plays move 6."
            ),
        ],
        "h8 h9 h6 declare:3 choose:white i8 propose:g10 propose:j7 propose:g7",
        _("The first player declared three, and white keeps one of the three offers."),
    ),
    Topic(
        "soosyrv8",
        [
            _("Three stones are placed as in RIF, and the second player chooses a colour."),
            _(
                "White plays move 4 and declares a number from 1 to 8. Black may swap colours. Whoever is then black offers that many fifth moves. White keeps one and plays move 6."
            ),
        ],
        "h8 i9 j8 choose:white i8 declare:4 choose:black propose:i7 propose:g9 propose:i10 propose:h7",
        _("White declared four, and keeps one of the four offers."),
    ),
    Topic(
        "taraguchi10",
        [
            _(
                "Moves 1 to 4 go in the centre, and then within the central 3×3, 5×5 and 7×7. After each, the other player may swap colours."
            ),
            _(
                "Move 5 goes within the 9×9, and the other player may swap once more. Or, instead of choosing a colour after move 4, black offers ten fifth moves anywhere, and white keeps one and plays move 6."
            ),
        ],
        "h8 choose:white i9 choose:black g10 choose:white",
        _("White’s move 4 goes within the shaded 7×7 square."),
    ),
]


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    rule_sets = [_section(topic, RULES[topic.name], topic.name, "free") for topic in RULE_SETS]
    openings = [
        _section(topic, OPENINGS[topic.name], "renju", topic.name) for topic in OPENING_RULES
    ]
    return render(request, "learning/guide.html", {"rule_sets": rule_sets, "openings": openings})


def _section(topic: Topic, title: StrOrPromise, rule: str, opening: str) -> dict[str, Any]:
    match = Match(15, rule, opening, topic.line.split())
    board, step = match.board, step_message(match)
    picture = {
        "moves": [str(move) for move in board.moves],
        "numbers": opening != "free",
        "winningLine": [str(point) for point in board.outcome.line] if board.outcome else [],
        "forbidden": [str(point) for point in board.forbidden_points()],
        "area": step["area"] if step and step["square"] else None,
        "proposals": step["proposals"] if step else [],
    }
    return {"topic": topic, "title": title, "picture": picture}
