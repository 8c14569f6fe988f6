"""An event as a spreadsheet, as FIDE's tournament report file, and as SGF games."""

import csv
import io
import re
from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.names import shown_name
from games.history.exports.queries import Batches, record_of
from games.history.exports.views import collection
from games.play.queries.games import games
from games.runtime.downloads import as_download
from games.tournaments import words
from games.tournaments.queries import crosstable, progress
from games.tournaments.queries.state import TournamentState
from games.tournaments.systems.results import Outcome, Scoring, System
from games.tournaments.views import state_or_404

_GAMES_AT_A_TIME = 200
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_READ_AS_TEXT = re.compile(
    rf"[-+=@\d].*|true|false|(?:{_MONTH})[a-z]*[-\d]+|[一二三四五六七八九十〇]+[年月].*",
    re.IGNORECASE,
)
_TRF_RESULTS = {
    Outcome.WIN: "1",
    Outcome.DRAW: "=",
    Outcome.LOSS: "0",
    Outcome.FORFEIT_WIN: "+",
    Outcome.FORFEIT_LOSS: "-",
    Outcome.BYE: "U",
    Outcome.REQUESTED_BYE: "H",
    Outcome.ABSENT: "Z",
}


@require_safe
def download(request: HttpRequest, tournament_id: str, extension: str) -> HttpResponseBase:
    state = state_or_404(tournament_id)
    stem = re.sub(r"[^\w-]+", "-", state.tournament.name).strip("-") or state.tournament.id
    if extension == "sgf":
        return collection(request, records(state), "sgf", stem)
    if extension == "csv":
        # Without the byte-order mark, Excel reads it in the system's own encoding.
        response = HttpResponse(as_csv(state).encode("utf-8-sig"), "text/csv; charset=utf-8")
    elif state.system is System.ARENA:
        raise Http404
    else:
        response = HttpResponse(as_trf(state), "text/plain; charset=utf-8")
    return as_download(response, f"{stem}.{extension}")


def as_csv(state: TournamentState) -> str:
    in_arena = state.system is System.ARENA
    numbers = crosstable.columns(state) if in_arena else range(1, state.tournament.round + 1)
    heading = [_("Rank"), _("Name"), _("Points"), *(words.TIEBREAKS[t] for t in state.tiebreaks)]
    for number in numbers:
        heading += [
            _("Opponent {number}").format(number=number),
            _("Result {number}").format(number=number),
        ]
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(heading)
    for user_id, standing in state.standings.items():
        figures = [standing.points, *(standing.tiebreaks[name] for name in state.tiebreaks)]
        row = [standing.rank, _as_text(state.user(user_id).username), *(f"{n:g}" for n in figures)]
        played = crosstable.games_of(state, user_id)
        by_number = {n if in_arena else g.counted.row.round: g for n, g in enumerate(played, 1)}
        for game in map(by_number.get, numbers):
            opponent = _as_text(game.opponent.username) if game and game.opponent else ""
            row += [opponent, words.OUTCOMES[game.counted.row.outcome] if game else ""]
        writer.writerow(row)
    return file.getvalue()


def as_trf(state: TournamentState) -> str:
    """`w` marks the opener. A round is left out until it has all its results."""
    tournament, scoring = state.tournament, state.scoring
    complete = range(1, min((b.round for b in state.unfinished), default=tournament.round + 1))
    numbers = {user_id: number for number, user_id in enumerate(state.field, 1)}
    lines = [f"012 {tournament.name}", f"062 {len(numbers)}"]
    if tournament.starts_at:
        lines.append(f"042 {tournament.starts_at:%Y/%m/%d}")
    for user_id, number in numbers.items():
        card = {row.round: row for row in state.cards[user_id] if row.round in complete}
        points = sum(scoring.points(row.outcome) for row in card.values())
        name, rating = state.user(user_id).username, round(state.entrants[user_id].rating)
        rank = state.standings[user_id].rank
        line = f"001 {number:4}      {name:33} {rating:4}{'':28}{points:4.1f} {rank:4}"
        for row in map(card.get, complete):
            result = _TRF_RESULTS[row.outcome if row else Outcome.ABSENT]
            if row and row.opponent:
                line += f"  {numbers[row.opponent]:4} {'w' if row.opened else 'b'} {result}"
            else:
                line += f"  0000 - {result}"
        lines.append(line)
    lines += [f"XXR {progress.planned_rounds(state)}", "XXC white1"]
    if scoring != Scoring():
        lines.append(f"XXS W={scoring.win:.1f} D={scoring.draw:.1f} PAB={scoring.bye:.1f}")
    return "".join(f"{line}\r\n" for line in lines)


def records(state: TournamentState) -> Batches:
    """The finished games that have moves, each with its result as it was played."""
    ids = [board.game for board in state.boards if board.game and board.ended_at]
    for first in range(0, len(ids), _GAMES_AT_A_TIME):
        batch = games().filter(pk__in=ids[first : first + _GAMES_AT_A_TIME]).exclude(line="")
        yield [
            (game.id, replace(record_of(game), event=state.tournament.name))
            for game in batch.order_by("pairing__round", "pairing__board")
        ]


def _as_text(username: str) -> str:
    name = shown_name(username)
    return f"'{name}" if _NOT_READ_AS_TEXT.fullmatch(name) else name
