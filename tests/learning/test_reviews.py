import pytest

from games.community.privacy.erasure import delete_account
from games.engine.verdicts import Verdict, deciding_ply
from games.learning.analysis import commands as analysis
from games.learning.puzzles import queries as puzzles
from games.learning.reviews import commands as reviews
from games.learning.reviews.queries import review_report
from games.learning.reviews.subjects import review_of
from games.models import Analysis, Attempt, ImportedGame, Puzzle, Review
from games.models.labels import OfferKind
from games.play.commands import offers, quitting, seats
from games.play.commands.tables import MAX_OPEN_TABLES, create_table
from games.play.results import headline
from games.play.settings import TableSettings
from games.rules import Colour, Point
from games.rules.position import Position
from tests.support.engine_jobs import CARELESS, work
from tests.support.tables import BLACK_WINS, Sitting, person, play, refused, tally

pytestmark = pytest.mark.usefixtures("db", "wait")

OPEN_THREE = Position.parse("freestyle", 15, "h8 a1 i8 a3 j8 a5")


def reviewed(table, engine):
    reviews.request_review(table.ann, table.game)
    work(engine)
    return review_report(review_of(table.game))


def test_a_review_names_the_missed_win_and_the_move_that_decided_the_game(engine):
    table = Sitting().play(CARELESS)
    report = reviewed(table, engine)
    faults = {fault["number"]: fault for fault in report["faults"]}
    assert (faults[7]["kind"], faults[7]["win_in"]) == ("missed_win", 2)
    assert faults[7]["better"][0] in ("g8", "k8")
    assert (faults[8]["kind"], faults[8]["move"]) == ("missed_win", "o1")
    assert faults[6]["kind"] in ("mistake", "blunder")
    assert not {9, 10, 11} & faults.keys()
    assert report["deciding_move"] == 8
    assert report["summary"].startswith("Move 8 decided the game: White played o1")
    assert (len(report["chances"]), report["chances"][-1]) == (12, 1)

    (missed,) = puzzles.missed_wins(table.ann)
    assert missed.puzzle.position.moves == tuple(CARELESS.split()[:6])
    assert puzzles.missed_wins(table.bob).get().puzzle.position.turn == "white"


@pytest.mark.any_database
def test_a_player_who_never_defends_is_told_where_the_game_was_lost(engine):
    report = reviewed(Sitting().play(BLACK_WINS), engine)
    assert report["deciding_move"] in (2, 4)


@pytest.mark.any_database
def test_a_move_that_keeps_a_proved_win_is_no_fault_though_the_reply_is_forced(engine):
    table = Sitting(rule="caro").play("h8 h9 j9 i8 i5 g10 j7 i10 j6 j11 g8 f11 e12 i12 j8")
    quitting.resign(table.bob, table.id)
    report = reviewed(table, engine)
    assert report["chances"][-1] == 1
    assert [fault for fault in report["faults"] if fault["better"][0] == fault["move"]] == []


def test_a_fault_that_was_made_good_does_not_decide_the_game():
    black_scores = [0, 0, 600, 20, 20, 20, 170, 170, 3000]
    verdicts = [Verdict(-s if ply % 2 else s, ["h8"]) for ply, s in enumerate(black_scores)]
    assert deciding_ply(verdicts, Colour.WHITE, 0) == 7


@pytest.mark.any_database
def test_an_imported_games_own_result_is_believed(engine):
    line = "h8 h7 i8 i7 j8 a1 k8"
    game = ImportedGame.objects.create(
        owner=person(), rule="freestyle", size=15, line=line, result="white"
    )
    reviews.request_review(game.owner, game)
    work(engine)
    assert "Black was ahead on the board" in review_report(review_of(game))["summary"]


def test_a_deleted_player_gets_no_missed_wins(engine):
    table = Sitting().play(CARELESS)
    delete_account(table.bob)
    reviewed(table, engine)
    assert [attempt.user for attempt in Attempt.objects.all()] == [table.ann]


def test_a_drawn_retry_is_a_draw_though_unscored():
    table, _ = analysis.play_from(person(), Position.parse("renju", 15, "h8 h9 h7 pass"))
    table.refresh_from_db()
    play(table.owner, table.id, "pass", table.game.turn_id)
    table.game.refresh_from_db()
    assert (headline(table.game), table.game.is_scored) == ("Draw", False)


@pytest.mark.any_database
def test_a_resignation_while_winning_is_blamed_on_no_move(engine):
    table = Sitting().play(OPEN_THREE.moves)
    quitting.resign(table.ann, table.id)
    report = reviewed(table, engine)
    assert report["deciding_move"] is None
    assert "Black was ahead on the board" in report["summary"]


def test_stones_placed_under_an_opening_rule_are_not_faulted():
    table = Sitting(opening="swap").play("a1 h8 o15 choose:black i9")
    quitting.resign(table.ann, table.id)
    assert reviews.request_review(table.ann, table.game).unjudged == 3


def test_a_game_is_reviewed_once_and_only_when_it_is_over():
    table = Sitting().play("h8")
    with refused("not_reviewable"):
        reviews.request_review(table.ann, table.game)
    quitting.resign(table.bob, table.id)
    first = reviews.request_review(table.ann, table.game)
    assert reviews.request_review(table.bob, table.game) == first


def test_an_imported_game_is_reviewed_again_when_its_rule_set_changes(engine):
    game = ImportedGame.objects.create(owner=person(), rule="freestyle", size=15, line="h8 i9 pass")
    reviews.request_review(game.owner, game)
    work(engine)
    assert len(review_report(review_of(game))["chances"]) == 3
    assert "stops at move 2" in review_report(review_of(game))["summary"]
    game.rule = "standard"
    assert review_of(game) is None
    assert reviews.request_review(game.owner, game).verdicts == []


def test_a_private_game_gives_no_listed_puzzle(engine):
    moves = "h8 a1 i8 a3 h9 a5 i10"
    for private in (True, False):
        table = Sitting(private=private).play(moves)
        quitting.resign(table.bob, table.id)
        reviewed(table, engine)
        assert Puzzle.objects.filter(listed=True).exists() is not private
    assert not Attempt.objects.exclude(solved_at=None)


def test_the_engine_helps_nobody_in_a_rated_game():
    earlier = Sitting().play(BLACK_WINS)
    ann = Sitting(ann=earlier.ann, rated=True).ann
    with refused("no_analysis"):
        reviews.request_review(ann, earlier.game)
    with refused("no_analysis"):
        analysis.ask(ann, Analysis.Kind.LINES, OPEN_THREE)
    with refused("no_analysis"):
        analysis.play_from(ann, OPEN_THREE)


def test_a_question_goes_before_a_review_and_replaces_the_last(engine):
    table = Sitting().play(BLACK_WINS)
    reviews.request_review(table.ann, table.game)
    analysis.ask(table.ann, Analysis.Kind.LINES, OPEN_THREE)
    analysis.ask(table.ann, Analysis.Kind.WIN, OPEN_THREE)
    work(engine, jobs=1)
    (line,) = Analysis.objects.get().answer["lines"]
    assert (line["ends_in"], len(line["moves"])) == (2, 3)
    assert Review.objects.get().verdicts == []


def test_questions_are_rate_limited(wait):
    ann = person()
    for _ in range(300):
        analysis.ask(ann, Analysis.Kind.LINES, OPEN_THREE)
    with refused("rate_limited"):
        analysis.ask(ann, Analysis.Kind.LINES, OPEN_THREE)


def test_a_bad_position_is_refused_with_the_move_and_the_cause():
    ann = person()
    with refused("bad_position") as refusal:
        analysis.ask(ann, Analysis.Kind.WIN, OPEN_THREE.after("h8"))
    assert refusal.value.message == "Move 7, h8, cannot be played. That point is taken."
    with refused("invalid"):
        analysis.play_from(ann, OPEN_THREE.at(0))
    with refused("game_over"):
        analysis.play_from(ann, Position.parse("freestyle", 15, BLACK_WINS))


def test_playing_on_from_a_position_is_unscored_and_a_rematch_starts_there_too():
    ann = person()
    table, _ = analysis.play_from(ann, OPEN_THREE)
    with refused("nothing_to_undo"):
        offers.offer(ann, table.id, OfferKind.UNDO)
    for point in ("k8", "l8", "g8"):
        table.refresh_from_db()
        game = table.game
        play(game.player(game.to_act), table.id, Point.parse(point), game.turn_id)
    game.refresh_from_db()
    assert (game.winner, game.move_rows.count(), tally(ann)) == ("black", 9, (0, 0, 0))
    seats.ready(ann, table.id)
    table.refresh_from_db()
    assert (table.game.black, tuple(table.game.moves)) == (ann, OPEN_THREE.moves)


def imported(engine, owner, line=CARELESS, **fields):
    game = ImportedGame.objects.create(owner=owner, rule="freestyle", size=15, line=line, **fields)
    reviews.request_review(person(), game)
    work(engine)
    return game


def test_an_imports_missed_wins_go_to_its_owner_alone_until_it_is_deleted(engine):
    ann = person()
    # In a public game, this line gives a listed puzzle.
    imported(engine, ann, "h8 a1 i8 a3 h9 a5 i10")
    game = imported(engine, ann)
    missed = puzzles.missed_wins(ann)
    assert {attempt.puzzle.position.turn for attempt in missed} == {"black", "white"}
    assert {attempt.user for attempt in Attempt.objects.all()} == {ann}
    assert not Puzzle.objects.filter(listed=True).exists()
    assert puzzles.next_puzzle(ann, "missed", "") in [attempt.puzzle for attempt in missed]
    game.delete()
    assert not puzzles.missed_wins(ann).exists()


@pytest.mark.any_database
def test_an_import_that_names_its_owner_gives_them_only_their_own_missed_wins(engine):
    ann, bob = person(), person()
    imported(engine, ann, black=bob.username, white=ann.username.upper())
    assert {attempt.puzzle.position.turn for attempt in puzzles.missed_wins(ann)} == {"white"}
    assert not puzzles.missed_wins(bob).exists()


@pytest.mark.any_database
def test_an_unfinished_import_has_no_deciding_move(engine):
    report = review_report(review_of(imported(engine, person(), "h8 h7 i8 i7 j8 a1 k8")))
    assert report["faults"]
    assert report["deciding_move"] is None
    assert report["summary"] == "This record has no result. Black is ahead where it stops."


def test_a_review_asked_for_as_its_import_is_deleted_is_refused():
    game = ImportedGame.objects.create(owner=person(), rule="freestyle", size=15, line="h8")
    ImportedGame.objects.all().delete()
    with refused("not_reviewable"):
        reviews.request_review(game.owner, game)


@pytest.mark.parametrize("colour", Colour)
def test_a_try_gives_the_colour_asked_for(colour):
    ann = person()
    table, _ = analysis.play_from(ann, OPEN_THREE, colour)
    table.refresh_from_db()
    assert table.game.player(colour) == ann
    assert (table.game.computer_due_at is None) == (colour is Colour.BLACK)


def test_unfinished_tries_never_block_a_new_game(wait):
    ann, tries = person(), []
    for _ in range(12):
        table, closed_one = analysis.play_from(ann, OPEN_THREE)
        assert closed_one == (len(tries) >= 5)
        tries.append(table)
        table.refresh_from_db()
        play(ann, table.id, "o15", table.game.turn_id)
        wait(1)
    assert set(ann.tables.filter(closed_at=None)) == set(tries[-5:])
    for _ in range(MAX_OPEN_TABLES):
        create_table(ann, TableSettings())
    assert ann.tables.filter(closed_at=None).count() == 5 + MAX_OPEN_TABLES
