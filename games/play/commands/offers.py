"""Takebacks, draws and restarts, which need the opponent's consent."""

import math
from datetime import timedelta

from accounts.models import User
from games.models import Game, Offer
from games.models.labels import OfferKind, Reason
from games.play.commands.end_game import end_game
from games.play.commands.start import restart_game
from games.play.locked_table import LockedTable, lock_table
from games.play.slow import plans, table_notifications
from games.rules import Colour
from games.runtime.refusals import RefusedError

_FIRST_WAIT_SECONDS = 5
_FREE_WITHDRAWALS = 2


def offer(user: User, table_id: str, kind: OfferKind) -> None:
    with lock_table(table_id) as locked:
        game, colour = locked.game_played_by(user)
        if kind not in locked.policy.offers:
            raise RefusedError(_why_not_offered(locked))
        if locked.offer is not None:
            raise RefusedError("offer_open")
        if kind == OfferKind.UNDO:
            actions_kept(game, colour)
        if wait := _seconds_to_wait(locked, game, user, kind):
            raise RefusedError("offer_too_soon", seconds=wait)
        locked.offer = Offer.objects.create(game=game, kind=kind.value, by=user, made_at=locked.now)
        locked.game_changed = True
        if game.one_screen:
            locked.close_offer(Offer.Status.ACCEPTED)
            _carry_out(locked, game, kind, colour)
            return
        locked.announce(f"offered_{kind}", user)
        if game.player(colour.other).is_computer:
            # It cannot judge a position drawn, so it plays on.
            _settle(locked, game, locked.offer, colour.other, accept=kind != OfferKind.DRAW)


def answer(user: User, table_id: str, offer_id: int, accept: bool) -> None:
    with lock_table(table_id) as locked:
        game, colour = locked.game_played_by(user)
        pending = _open_offer(locked, offer_id)
        if pending.by_id == user.pk:
            raise RefusedError("not_your_offer")
        _settle(locked, game, pending, colour, accept)


def withdraw(user: User, table_id: str, offer_id: int) -> None:
    with lock_table(table_id) as locked:
        locked.game_played_by(user)
        if _open_offer(locked, offer_id).by_id != user.pk:
            raise RefusedError("not_your_offer")
        locked.close_offer(Offer.Status.WITHDRAWN)
        locked.announce("withdrew", user)


def _why_not_offered(locked: LockedTable) -> str:
    if locked.policy.paired:
        return "tournament_game"
    return "no_restart" if locked.policy.one_game and not locked.table.rated else "rated_game"


def _open_offer(locked: LockedTable, offer_id: int) -> Offer:
    if locked.offer is None or locked.offer.pk != offer_id:
        raise RefusedError("offer_gone")
    return locked.offer


def _settle(
    locked: LockedTable, game: Game, pending: Offer, recipient: Colour, accept: bool
) -> None:
    locked.close_offer(Offer.Status.ACCEPTED if accept else Offer.Status.DECLINED)
    locked.announce("accepted" if accept else "declined", game.player(recipient))
    if locked.policy.notifies and not accept:
        table_notifications.of_refusal(game, recipient, pending.kind)
    if accept:
        _carry_out(locked, game, pending.kind, recipient.other)


def _carry_out(locked: LockedTable, game: Game, kind: str, asker: Colour) -> None:
    if kind == OfferKind.UNDO:
        take_back(locked, game, asker)
    elif kind == OfferKind.DRAW:
        end_game(locked, game, Reason.AGREED)
    else:
        end_game(locked, game, Reason.RESTARTED)
        restart_game(locked)


def _seconds_to_wait(locked: LockedTable, game: Game, user: User, kind: OfferKind) -> int:
    """The wait doubles with each refusal. Offering and withdrawing over and over counts too."""
    earlier = list(game.offers.filter(by=user, kind=kind).order_by("id"))
    statuses = [made.status for made in earlier]
    if not earlier or statuses[-1] not in (Offer.Status.DECLINED, Offer.Status.WITHDRAWN):
        return 0
    strikes = statuses.count(Offer.Status.DECLINED)
    strikes += max(0, statuses.count(Offer.Status.WITHDRAWN) - _FREE_WITHDRAWALS)
    closed_at = earlier[-1].closed_at
    if not strikes or closed_at is None:
        return 0
    allowed_at = closed_at + timedelta(seconds=_FIRST_WAIT_SECONDS * 2 ** (strikes - 1))
    return max(0, math.ceil((allowed_at - locked.now).total_seconds()))


def actions_kept(game: Game, asker: Colour) -> int:
    kept = game.match().kept_by_takeback(game.takes_back_for(asker))
    if kept is None:
        raise RefusedError("nothing_to_undo")
    return kept


def take_back(locked: LockedTable, game: Game, asker: Colour) -> None:
    kept = actions_kept(game, asker)
    live_rows = game.move_rows.filter(taken_back_at=None)
    live_rows.filter(number__gt=kept).update(taken_back_at=locked.now)
    game.line = " ".join(game.actions[:kept])
    if last := live_rows.filter(number=kept).first():
        game.black_ms, game.white_ms = last.black_ms, last.white_ms
    elif game.clock:
        game.black_ms = game.white_ms = game.clock.initial * 1000
    plans.drop_lines(locked, game)
    locked.begin_turn(game, game.match().to_act)
