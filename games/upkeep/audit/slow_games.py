from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Exists, OuterRef

from accounts.models import Block, Follow
from games.models import Challenge, Game, Notification, Offer, Plan, Seat, Table
from games.play.slow.queries import vacation_ends
from games.play.slow.table_notifications import OF_THE_TURN, due_in


def slow_game_faults(games: list[Game]) -> Iterator[str]:
    tables = [game.table_id for game in games]
    stored = defaultdict(set)
    for row in Notification.objects.filter(subject__in=tables, kind__in=OF_THE_TURN):
        stored[row.subject].add((row.user_id, row.kind))
    offers = {o.game_id: o for o in Offer.objects.filter(game__in=games, status=Offer.Status.OPEN)}
    for game in games:
        due = {(row.user_id, row.kind) for row in due_in(game, offers.get(game.id))}
        if stored[game.table_id] != due:
            yield f"game {game.id}: its players' inboxes do not say whose turn or offer it is"
    for plan in Plan.objects.filter(game__in=games).select_related("game"):
        game = plan.game
        if plan.user_id not in (game.black_id, game.white_id):
            yield f"game {game.id}: someone who does not play it has a plan for it"
        elif plan.lines and (not game.is_live or game.player(game.to_act).pk == plan.user_id):
            yield f"game {game.id}: it has conditional moves that can no longer be played"
    seats = list(Seat.objects.filter(table__in=tables).select_related("user"))
    away = vacation_ends([seat.user for seat in seats])
    for seat in seats:
        if seat.user_id in away and seat.vacation_until != away[seat.user_id]:
            yield f"table {seat.table_id}: it does not know of {seat.user}'s vacation"


def notification_faults() -> Iterator[str]:
    for model, kinds in ((Challenge, [Notification.Kind.CHALLENGE]), (Table, OF_THE_TURN)):
        subject = Exists(model.objects.filter(pk=OuterRef("subject")))
        for row in Notification.objects.filter(~subject, kind__in=kinds).select_related("user"):
            yield f"{row.user}: a notification ({row.kind}) has outlived its cause"


def follow_faults() -> Iterator[str]:
    for one, other in (("follower", "followed"), ("followed", "follower")):
        block = Exists(Block.objects.filter(blocker=OuterRef(one), blocked=OuterRef(other)))
        for follow in Follow.objects.filter(block).select_related("follower", "followed"):
            yield f"{follow.follower} follows {follow.followed}, across a block"
