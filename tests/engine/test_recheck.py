from games.engine.puzzle_file import Row
from games.engine.training.recheck import faults_of
from games.rules.position import Position

# Black wins in 2 at g8 or k8.
THREE = Position.parse("freestyle", 15, "h8 h9 i8 i7 j8 j9")
# A four at d1 or e1 keeps the turn, and the three is still there after it.
WITH_AN_IDLE_FOUR = THREE.after("a1", "o1", "b1", "o3", "c1", "o15")


def faults(position, length, right=None, slower=None, goal="win", solution=()):
    entry = {"right": dict.fromkeys(right or ())} | ({} if slower is None else {"slower": slower})
    row = Row(position, length, list(solution), goal, [], 0, {"": entry} if right else None)
    return sorted(fault.split(", ")[-1] for fault in faults_of(row))


def test_a_true_book_has_no_fault():
    assert faults(THREE, 2, ["g8", "k8"], []) == []
    assert faults(WITH_AN_IDLE_FOUR, 2, ["g8", "k8"], ["d1", "e1"]) == []


def test_a_winning_move_that_the_book_refuses_is_a_fault():
    assert faults(THREE, 2, ["g8"]) == ["k8 wins in 2"]
    assert faults(THREE, 2, ["g8"], ["k8"]) == ["k8 wins in 2"]
    assert faults(WITH_AN_IDLE_FOUR, 2, ["g8", "k8"], ["d1"]) == ["e1 wins in 3"]


def test_a_quicker_win_than_the_puzzle_asks_for_is_a_fault():
    assert faults(THREE, 3) == ["g8 wins in 2", "k8 wins in 2"]


def test_a_defence_that_leaves_a_win_is_a_fault():
    assert faults(THREE.at(5), 2, goal="defend", solution=["g8"]) == []
    assert faults(THREE.at(5), 2, goal="defend", solution=["f8"]) == ["k8 wins in 2"]
