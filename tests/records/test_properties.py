import io
import json
import random
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.records.archive import zipped
from games.records.judge import RecordBoard
from games.records.problems import RecordError
from games.records.reading import read
from games.records.record import Record
from games.records.text import one_line, printable
from games.records.writing import FORMATS
from games.rules import PASS, IllegalMoveError, Point, Rule

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=80)
SYNTAX = ["]", "\\", ");B[aa]", "(;GM[4]", "8,8,0", "-1", "0,Caro", "Piskvorky 9x9", "［", "\n"]
texts = st.lists(st.sampled_from(SYNTAX) | st.text(max_size=6), max_size=3).map("".join)


@st.composite
def records(draw):
    rule = draw(st.sampled_from(Rule))
    board = RecordBoard(draw(st.sampled_from(rule.sizes)), rule)
    lines = st.integers(0, board.size - 1)
    points = st.builds(Point, lines, lines)
    for move in [draw(points), *draw(st.lists(points | st.just(PASS), max_size=60))]:
        try:
            board.play(move)
        except IllegalMoveError:
            continue
    stated = draw(st.sampled_from(["", "black", "white", "draw"]))
    comment = printable(draw(texts)).replace("\t", " ").strip()
    return Record(
        rule=rule,
        size=board.size,
        moves=list(map(str, board.moves)),
        result=str(board.outcome.winner or "draw") if board.outcome else stated,
        black=one_line(draw(texts)),
        white=one_line(draw(texts)),
        comments={draw(st.integers(0, len(board.moves))): comment} if comment else {},
    )


def written_and_read(format_name, games, **options):
    reading = read("".join(map(FORMATS[format_name].write, games)).encode(), **options)
    assert reading.problems == []
    return reading.records


@seeded
@given(st.lists(records(), min_size=1, max_size=3))
def test_sgf_keeps_everything(games):
    assert written_and_read("sgf", games) == games


@seeded
@given(st.lists(records(), min_size=1, max_size=3))
def test_psq_keeps_the_moves_and_terms_whatever_the_names(games):
    for after, before in zip(written_and_read("psq", games), games, strict=True):
        assert (after.rule, after.size, after.moves) == (before.rule, before.size, before.moves)
        assert after.black in (before.black, f'"{before.black}"') or before.black == "?"


@seeded
@given(records())
def test_a_move_list_keeps_the_moves(game):
    [after] = written_and_read("moves", [game], rule=game.rule, size=game.size)
    assert after.moves == game.moves


SAMPLES = [
    "(;GM[4]CA[gbk]SZ[15]RU[Renju]PB[安]RE[B+R]AB[aa]AW[bb];B[hh]C[a\\]](;W[ig];B[])(;W[cc]))",
    "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,12\n10,9,5\n7,9,0\nann\nbob\n-1\n1,Renju\n",
    "ann\nbob\n10,10,703\n9,9,15\n10,9,0\n",
    '[Black "a"]\n[Result "0-1"]\n[GameType "61,15"]\n\n1. h8 g7 2. k10 white 3. -- h7 0-1\n',
    '<?xml version="1.0"?><database><rule id="1" name="RIF"/><player id="1" name="A &amp; B"/>'
    '<game rule="1" black="1" bresult="0.5"><move>h8 h9 h7</move><info>x</info></game></database>',
    "2002,Cup=[Ann,Bob,+,888987860078,J8,R]\n",
    "Title\n1. h8 i9 2. j7 pass 1-0\nh8i9g7\n",
]
SCRAPS = [*(bytes([byte]) for byte in b"()[];,.\n\\<>&=-09z \0\xff"), *map(str.encode, "²٣İ（［")]


def mutated(data, chance):
    for _ in range(chance.randint(1, 4)):
        at, other = chance.randint(0, len(data)), chance.randint(0, len(data))
        scrap = chance.choice([b"", chance.choice(SCRAPS), chance.randbytes(2), data[other:][:12]])
        data = data[:at] + scrap + data[at + chance.choice([0, 0, 1, 1, 4, 500]) :]
    return data


@pytest.mark.parametrize(
    "sample", SAMPLES, ids=["sgf", "psq", "rec", "playok", "rif", "bdt", "moves"]
)
def test_a_mutated_file_is_read_or_refused_with_a_message(sample):
    assert read(sample.encode()).games
    chance = random.Random(5)
    for _ in range(600):
        data = mutated(sample.encode(), chance)
        try:
            reading = read(data)
        except RecordError:
            continue
        assert reading.games or reading.problems, data
        assert all(problem.describe().encode() for problem in reading.problems + reading.notes)
        for record in reading.records:
            assert "\\u0000" not in json.dumps([record.black, record.comments]), data
            assert written_and_read("sgf", [record])[0].moves == record.moves, data


@pytest.mark.parametrize("count", [0, 3, 70_000])
def test_a_streamed_zip_opens(count):
    files = [(f"{number}.psq", b"%d" % number) for number in range(count)]
    archive = zipfile.ZipFile(io.BytesIO(b"".join(zipped([files[:2], files[2:]]))))
    assert archive.namelist() == [name for name, _ in files]
    assert [(name, archive.read(name)) for name, _ in files[-3:]] == files[-3:]
