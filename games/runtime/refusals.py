"""Every way in which a request is turned down. Codes are stable; messages are translated."""

from django.utils.translation import gettext_lazy as _

from accounts.names import shown_name
from games.rules import ForbiddenMoveError, IllegalMoveError

MESSAGES = {
    "bad_json": _("That message is not a JSON object."),
    "unknown_type": _("That message type is unknown."),
    "invalid": _("The field “{field}” is missing or invalid."),
    "too_large": _("That message is too large."),
    "rate_limited": _("Too fast. Wait a moment and try again."),
    "unavailable": _("The server could not finish that. Check the board and try again."),
    "busy": _("The site is too busy to start anything new. Try again in {seconds} s."),
    "login_required": _("Log in to do that."),
    "bad_token": _("That token is unknown or has been revoked."),
    "no_such_table": _("There is no such table."),
    "too_many_tables": _("You already have {limit} open tables. Finish or leave one first."),
    "bad_size": _("The board must be from {least} to {most} lines wide."),
    "renju_size": _("Renju is played on a 15×15 board."),
    "bad_clock": _("A clock has 1 s to 3 h, an increment up to 180 s, and up to 600 s a move."),
    "bad_days": _("A slow game has 1, 2, 3, 5, 7, 10 or 14 days a move, and no other clock."),
    "slow_solo": _("A slow game is between two people, each on a screen of their own."),
    "slow_system": _("Only a round robin can be slow."),
    "too_many_slow_games": _("{name} already has {limit} slow games, which is the limit."),
    "too_many_challenges": _("You have {limit} challenges waiting. Withdraw one first."),
    "no_challenges": _(
        "{name} takes challenges only from people whom they follow, or from nobody."
    ),
    "no_bots": _("A bot cannot take up a person's open offer."),
    "not_slow": _("That is only for slow games."),
    "no_conditional_moves": _(
        "Conditional moves are for your opponent's turn, once the opening's choices are over."
    ),
    "bad_line": _(
        "A line has pairs of moves, your opponent's and then yours, up to {limit} moves."
    ),
    "too_many_lines": _("You have {limit} lines in this game. Remove one first."),
    "notes_too_long": _("Notes have at most {limit} characters."),
    "notes_changed": _("These notes were changed in another tab."),
    "on_vacation": _("You are on vacation already."),
    "no_vacation_left": _("You have {days} vacation days left this year."),
    "own_slow_game": _("The engine cannot help with a position from a slow game of yours."),
    "cannot_follow": _("You can follow only another member."),
    "too_many_follows": _("You already follow {limit} people."),
    "two_stones": _("There is a black and a white stone on {point}."),
    "no_such_point": _("{point} is not a point of a {size}×{size} board."),
    "no_such_study": _("There is no such study, or it is not shared with you."),
    "not_editor": _("Only this study's editors can change it."),
    "not_owner": _("Only this study's owner can do that."),
    "study_changed": _("Someone has just changed this. Look at it again first."),
    "node_gone": _("That move or chapter has been deleted."),
    "hidden_exercise": _("This chapter is an exercise, so its moves are hidden."),
    "no_exercise": _("This chapter is not an exercise, or has no moves yet."),
    "too_many_studies": _("You have {limit} studies. Delete one first."),
    "too_many_chapters": _("A study has at most {limit} chapters."),
    "too_many_members": _("A study can be shared with at most {limit} people by name."),
    "too_many_nodes": _("Your studies can hold {limit} moves in all. Delete a chapter first."),
    "branch_too_large": _("A branch of more than {limit} moves cannot be copied."),
    "line_too_long": _("A line has at most {limit} moves."),
    "too_much_text": _("That is longer than the limit of {limit} characters."),
    "bad_level": _("The computer has no such level."),
    "rated_computer": _("Games against the computer are not rated."),
    "rated_guest": _("Guests play unrated games only."),
    "members_only": _("Guests can play the computer or accept an invitation. Register to do more."),
    "bad_one_screen": _("A game on one screen is between two people, and is not rated."),
    "renju_opening": _("The {opening} opening is for renju only."),
    "no_centre": _("The {opening} opening needs a board with a centre point."),
    "no_such_player": _("Nobody has that name."),
    "self_challenge": _("You cannot challenge yourself."),
    "player_busy": _("{name} is in the middle of a game. A slow game can wait for them."),
    "player_offline": _("{name} is not online. A slow game can wait for them."),
    "challenge_gone": _("That challenge is no longer open."),
    "seat_taken": _("That seat is taken."),
    "seat_reserved": _("That seat is kept for the player who made this table."),
    "already_playing": _("Finish the game that you are playing first."),
    "not_seated": _("Take a seat first."),
    "not_a_player": _("Only the players can do that."),
    "game_in_progress": _("A game is in progress."),
    "no_game": _("The game has not started."),
    "game_over": _("The game is over."),
    "not_your_turn": _("It is not your turn."),
    "stale_turn": _("The position has changed. Look again."),
    "bad_point": _("A point is written like h8."),
    "off_board": _("That point is off the board."),
    "occupied": _("That point is taken."),
    "forbidden": _("Black may not play there: it makes {foul}."),
    "cannot_pass": _("Passing is allowed only in renju, from the fourth move."),
    "wrong_step": _("The opening rule asks for something else now."),
    "outside_area": _("The opening rule allows this stone only in the shaded area."),
    "not_offered": _("Keep one of the numbered offers."),
    "symmetric": _(
        "{point} mirrors {twin}, which is already offered: they make the same position."
    ),
    "bad_count": _("Declare a number from 1 to 8."),
    "offer_open": _("An offer is already waiting for an answer."),
    "offer_gone": _("That offer is no longer open."),
    "not_your_offer": _("Only its recipient answers an offer, and only its sender withdraws it."),
    "offer_too_soon": _("Wait {seconds} s before asking again."),
    "nothing_to_undo": _("You have no move that can be taken back."),
    "rated_game": _("Takebacks and restarts are not allowed in a rated game."),
    "no_restart": _("A slow game cannot be restarted."),
    "no_hints": _("Hints are for games against the computer, while you play no rated game."),
    "too_late_to_abort": _("The game is under way, so it cannot be aborted."),
    "cannot_claim": _("Your opponent has not been gone long enough."),
    "no_analysis": _(
        "The engine cannot help you while you are playing a rated or tournament game."
    ),
    "not_reviewable": _("Only a finished game with moves can be reviewed."),
    "bad_position": _("Move {number}, {move}, cannot be played. {cause}"),
    "blocked": _("One of you has blocked the other."),
    "muted": _("A moderator has muted you. You can chat again in {span}."),
    "not_another_person": _("You can block or report only another person."),
    "line_gone": _("That line is no longer there. You can report its writer from their profile."),
    "too_many_reports": _("You have sent many reports. Try again in an hour."),
    "cannot_call": _("You can call only a person who sits opposite you and is connected."),
    "call_gone": _("That call is no longer open."),
    "call_open": _("A call is already open at this table."),
    "voice_off": _("Voice calls are turned off on this site."),
    "chat_off": _("Chat is turned off on this site."),
    "chat_empty": _("Write something first."),
    "chat_too_long": _("A chat line has at most {limit} characters."),
    "chat_too_fast": _("You are writing too fast. Wait a few seconds."),
    "no_such_tournament": _("There is no such tournament."),
    "tournament_game": _("That is not allowed at a tournament's table."),
    "out_of_range": _("“{field}” must be from {least} to {most}."),
    "bad_points": _("Points go in halves, up to 10. A draw or a bye is worth no more than a win."),
    "bad_start": _("The start must lie in the coming year."),
    "too_many_tournaments": _("You already have {limit} events that are not over. End one first."),
    "not_organiser": _("Only an organiser can do that."),
    "tournament_over": _("This tournament is over."),
    "tournament_changed": _("The tournament has moved on. Look again."),
    "tournament_full": _("A tournament of this kind has room for {limit} players."),
    "entries_closed": _("It is too late to enter this tournament."),
    "too_few_players": _("At least two players are needed."),
    "removed": _("An organiser has removed you from this tournament."),
    "withdrew": _("{name} chose to withdraw, and only they can come back."),
    "no_such_member": _("No member is named “{name}”."),
    "last_round": _("This is the last round."),
    "no_bye": _("A player has at most one bye, in a round of a Swiss that is still to be paired."),
}

_FOULS = {
    "double_three": _("a double three"),
    "double_four": _("a double four"),
    "overline": _("an overline"),
}


class RefusedError(Exception):
    """Raised inside a command's transaction, so a refused request changes nothing."""

    def __init__(self, code: str, **details: object) -> None:
        super().__init__(code)
        self.code = code
        self._template = MESSAGES[code]
        self.details = details

    @classmethod
    def by_the_rules(cls, error: IllegalMoveError) -> "RefusedError":
        if isinstance(error, ForbiddenMoveError):
            return cls(error.code, foul=_FOULS[error.reason])
        return cls(error.code, **error.details)

    @property
    def retry_after(self) -> int | None:
        """The seconds to wait, for a refusal that was given `seconds`."""
        seconds = self.details.get("seconds")
        return seconds if isinstance(seconds, int) else None

    @property
    def message(self) -> str:
        details = dict(self.details)
        if "name" in details:
            details["name"] = shown_name(str(details["name"]))
        return self._template.format(**details)
