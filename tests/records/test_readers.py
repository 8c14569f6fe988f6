import encodings
import pkgutil

import pytest

from games.records import sgf
from games.records.limits import MAX_BYTES, MAX_DEPTH, MAX_GAMES
from games.records.problems import RecordError
from games.records.reading import read
from games.rules import Colour, Rule

FIVE = "h8 a1 h9 a2 h10 a3 h11 a4 h12"
OVERLINE = "a8 a1 b8 c1 c8 e1 e8 g1 f8 i1 d8"
DOUBLE_THREE = "g8 a1 i8 c1 h7 e1 h9 g1 h8"
PSQ = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,0\n"
PLAYOK = '[Black "ann"]\n[White "bob"]\n[GameType "61,15"]\n\n'


def one(text, **options):
    reading = read(text if isinstance(text, bytes) else text.encode(), **options)
    assert reading.problems == []
    [record] = reading.records
    return record


def codes(record):
    return [note.code for note in record.notes]


@pytest.mark.parametrize(
    "text",
    [
        "h8i9j7g7",
        "H8, I9; J7 | G7.",
        "ｈ８，ｉ９、ｊ７　ｇ７",
        "h8-i9-j7-g7",
        "1. h8 i9 2. j7 g7",
        "1.h8 2.i9 3.j7 4.g7 *",
        "1. h8 i9\n2. j7 g7",
        "1. h8 i9 2.\nj7 g7",
        "1. h8\ni9 2. j7 g7",
        "h8\ni9\nj7\ng7",
        "Game 12: h8 i9 j7 g7",
        "12. h8 i9 j7 g7",
        "Final of group A1\n\nh8 i9 j7 g7\n\nThe end",
        '["h8", "i9", "j7", "g7"]',
        "(;SZ[15:15];B[hh];W[ig](;B[ji];W[gi])(;B[aa]))",
        "(;GaMe[4]SiZe[15];Black[hh];White[ig];;B[ji],W[gi];)",
        "(;AB[hh][ji]AW[ig];W[gi])",
        "(;C[Piskvorky 15x15 <database>];B[hh];W[ig];B[ji];W[gi])",
        "Piskvorky 15x15, 11:11, 0\n8, 8, 0\n9;7;0\n10,9\n7\t9\t0,\n-1",
        "2002,Cup=[Ann,Bob,?,8899a777,,]",
        "2002,Cup=[Ann,Bob,F,8899a777,?,-]",
        "(;2018912101227;B[hh];W[ig];B[ji];W[gi];)",
        "(;5A[G9,J8]my_own[x]Winner[B];B[hh];W[ig];B[ji];W[gi])",
        "(;PB[Ann]] Lee]PW[[Club]Bob];B[hh];W[ig];B[ji];W[gi])",
        "(;SZ[15];B[h8];W[i9];B[j7];W[g7])",
        "B(H,8);W(I,9);B(J,7);W(G,7)",
        "hh ig ji gi",
        "black h8 white i9 black j7 white g7",
        "See https://example.org/board/#/h8i9j7g7.",
        "https://example.org/?moves=h8+i9%2Cj7,g7&x=a1b2c3",
        "http://localhost/analysis/?size=15&moves=h8i9#j7g7",
        "<database><game><move>h8 i9\nj7 g7</move></game></database>",
    ],
)
def test_ways_to_write_one_game(text):
    assert one(text).moves == ["h8", "i9", "j7", "g7"]


@pytest.mark.parametrize(
    ("text", "code", "line", "move"),
    [
        ("h8 i9 h8 j7", "occupied", 1, 3),
        ("h8 i9 h8", "occupied", 1, 3),
        ("h8\ni9\nh8\nj7", "occupied", 3, 3),
        ("h8 i9 z3", "off_board", 1, 3),
        ("h8 i9 jj7 k7", "bad_move", 1, 3),
        ("h8 i9 7 k7", "bad_move", 1, 3),
        ("h8 i9 j100", "bad_move", 1, 3),
        ("pass h8", "cannot_pass", 1, 1),
        (f"{FIVE} b5", "game_over", 1, 10),
        ("(;B[hh];B[ig])", "out_of_turn", 1, 2),
        ("\n(;B[hh];W[i])", "bad_move", 2, 2),
        ("(;SZ[15];B[hh];W[pp])", "off_board", 1, 2),
        ("(;SZ[15];B[hh];W;B[aa])", "unreadable", 1, 2),
        ("(;B[hh]\n;W[ig]\n;B=[aa])", "unreadable", 3, None),
        ("(;B[hh];W[ig]", "unclosed", 1, None),
        ("(;B[hh];W[i", "unclosed", 1, None),
        ("(;SZ[15:19];B[hh])", "bad_size", 1, None),
        ("(;SZ[19]RU[Renju];B[hh])", "size_for_rule", 1, None),
        ("(;B[hh];AW[ii])", "setup", 1, 2),
        ("(;AB[aa:ae][cc])", "setup_has_five", 1, None),
        ("(;SZ[19]KM[6.5];B[pd];W[dp])", "go_game", 1, None),
        ("{[C6][a][b];B(H,8)}", "other_game", 1, None),
        ("{[C5][a][b];B(H,8);B(I,9)}", "out_of_turn", 1, 2),
        ("{[C5][a][b];B(H,8);W(I)}", "bad_move", 1, 2),
        ("hhigjigig", "bad_move", 1, 5),
        ("15\n15\n3\n7 7\n6 8", "unclosed", None, None),
        ("(;GM[4])", "no_moves", 1, None),
        (f"{PSQ}9,x,0\n10,10,0", "bad_move", 4, 3),
        (f"{PSQ}9,", "bad_move", 4, 3),
        (f"{PSQ}8,8,0\n1,1,0", "occupied", 4, 3),
        (f"{PSQ}16,1,0", "off_board", 4, 3),
        ("Piskvorky 30x30, 11:11, 0\n8,8,0", "bad_size", 1, None),
        (f"{PLAYOK}1. h8 i9\n2. oops j7 1-0", "bad_move", 6, 3),
        ('[GameType "20"]\n1. e4 e5', "other_game", 1, None),
        ("2002,Cup=[Ann,Bob,+,88999,,]", "bad_move", 1, 3),
        ("<database><game><move>h8 ? i9</move></game></database>", "bad_move", None, 2),
    ],
)
def test_a_broken_game_is_located(text, code, line, move):
    reading = read(text.encode())
    assert reading.games == []
    assert [(p.code, p.game, p.line, p.move) for p in reading.problems] == [(code, 1, line, move)]


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ("h8 i9 j7\n", "h8 i9 h8 j7\n"),
        ("(;GM[4];B[hh];W[ig];B[ji])\n", "(;GM[4];B[hh];W[ig]\n"),
        ("(;B[hh];W[ig];B[ji])\n", "(;B[hh]?(;W[ig])(;W[aa]))\n"),
        (f"{PSQ}10,9,0\n", f"{PSQ}99,9,0\n"),
        (f"{PLAYOK}1. h8 i9 2. j7 1-0\n", f'[Event "x\n{PLAYOK}1. h8 i9 1-0\n'),
        ("1,Cup=[Ann,Bob,+,8899A7,,]\n", "1,Cup=[Ann,Bob,+,8899\n"),
        ("<game><move>h8 i9 j7</move></game>", "<game><move>h8 h8</move></game>"),
    ],
)
def test_the_good_games_around_a_broken_one_are_kept(good, bad):
    text = good + bad + good
    reading = read((f"<games>{text}</games>" if text[0] == "<" else text).encode())
    assert [record.moves for record in reading.records] == [["h8", "i9", "j7"]] * 2
    assert [problem.game for problem in reading.problems] == [2]


def test_xml_that_breaks_off_keeps_the_games_before():
    reading = read(b"<database>\n<game><move>h8</move></game>\n<game><move>h8</mo")
    assert [record.moves for record in reading.records] == [["h8"]]
    assert [(p.code, p.game, p.line) for p in reading.problems] == [("bad_xml", 2, 3)]


REFUSED = {
    "empty": [b" \n"],
    "too_large": [b"h8 " * MAX_BYTES],
    "too_many_games": [b"h8 i9 j7\n" * (MAX_GAMES + 1), b"(;B[hh])" * (MAX_GAMES + 1)],
    "too_deep": [b"(;" * (MAX_DEPTH + 2), b"<database>" * (MAX_DEPTH + 1)],
    "xml_entities": [b'<!DOCTYPE d [<!ENTITY a "b">]><database>&a;</database>'],
    "unsupported": [b"Rar!\x1a\7\0", b"7z\xbc\xaf\x27\x1c"],
    "bad_zip": [b"PK\3\4"],
    "bad_library": [b"\xffRenLib\xff\3\0" + b"\xff" * 10 + b"\x78\0\x70\x40"],
    "link_without_moves": [b"https://example.org/games/a1b2c3d4x"],
    "unknown_format": [b"Dear Ann,\nsee you soon", b"8,8,0\n9,7,0", b'[{"moves": ["h8", "i9"]}]'],
}


@pytest.mark.parametrize("code", REFUSED)
def test_a_whole_file_is_refused(code):
    for data in REFUSED[code]:
        with pytest.raises(RecordError) as refusal:
            read(data)
        assert refusal.value.problem.code == code


def test_what_is_assumed_fits_the_moves_and_can_be_changed():
    assumed = one(OVERLINE)
    assert (assumed.rule, assumed.size, assumed.result) == ("freestyle", 15, "black")
    assert codes(assumed) == ["assumed_rule", "result_depends", "assumed_size"]
    assert one(f"{OVERLINE} o15").rule == "standard"
    assert (one("h8 q17").size, one("h8 t1").size) == (19, 20)
    chosen = one(OVERLINE, rule=Rule.STANDARD, size=13)
    assert (chosen.rule, chosen.size, chosen.result, chosen.notes) == ("standard", 13, "", [])
    assert one("(;B[aa])", size=19).moves == ["a19"]


def test_a_result_that_depends_on_an_unstated_rule_set_is_given_for_each():
    [note] = [note for note in one(OVERLINE).notes if note.code == "result_depends"]
    assert note.describe() == (
        "The result depends on the rule set: black wins under Freestyle; nobody has won under "
        "Standard; white wins under Renju; nobody has won under Caro."
    )
    assert "result_depends" not in codes(one(FIVE)) + codes(one(OVERLINE, rule=Rule.RENJU))


@pytest.mark.parametrize(
    ("root", "rule"),
    [("RU[0]", "freestyle"), ("RU[1]", "standard"), ("RU[4]", "renju"), ("RU[9]", "caro")],
)
def test_a_rule_set_is_known_by_its_gomocup_code(root, rule):
    record = one(f"(;SZ[15]{root};B[hh])")
    assert (record.rule, record.notes) == (rule, [])


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("white h8 i9 j7", "white"),
        ("1-0 h8 i9 j7", "black"),
        ("黑胜：h8 i9 j7", "black"),
        ("Game 1: draw h8 i9 j7", "draw"),
        ("h8 i9 j7 白棋胜", "white"),
        ("{[C5][甲 B][乙 W][后手胜];B(H,8);W(I,9);B(J,7)}", "white"),
    ],
)
def test_a_result_in_words_or_before_the_moves(text, result):
    record = one(text)
    assert (record.moves, record.result) == (["h8", "i9", "j7"], result)


@pytest.mark.parametrize(
    ("text", "black", "white", "turn"),
    [
        ("PL[W]AB[hh][ig]AW[gg][gh]", "h8 i9", "g8 g9", "white"),
        ("PL[B]AB[hh:hj][aa]AE[aa]AW[gg]", "h6 h7 h8", "g9", "black"),
        ("AW[gg][gh];W[aa]", "", "a15 g8 g9", "black"),
        # A double three if h8 came last, and legal if it came first.
        ("RU[Renju]AB[gh][ih][hg][hi][hh]", "g8 h7 h8 h9 i8", "", "white"),
    ],
)
def test_a_set_up_position_keeps_its_stones_and_its_turn(text, black, white, turn):
    record = one(f"(;SZ[15]{text})")
    for kept in (record, one(sgf.write(record))):
        sides = [sorted(set(kept.moves[side::2]) - {"pass"}) for side in (0, 1)]
        assert sides == [black.split(), white.split()]
        assert Colour.of_ply(len(kept.moves)) == turn


def test_a_rec_is_on_fifteen_lines_only_if_it_opens_in_their_middle_and_stays_there():
    games = ("7,7,0\n8,6,0", "7,7,0\n15,6,0", "9,9,0\n8,6,0")
    assert [one(f"a\nb\n{moves}").size for moves in games] == [15, 20, 20]


def test_gomoku_from_a_go_program_is_not_taken_for_go():
    moves = "".join(f";B[h{row}];W[a{row}]" for row in "abcd")
    assert one(f"(;GM[1]SZ[19]KM[6.5]{moves};B[he])").result == "black"
    assert one("(;SZ[19]KM[6.5];B[pd])", rule=Rule.FREESTYLE).moves == ["p16"]


def test_a_chosen_encoding_replaces_the_guess():
    data = "(;PB[陳某某]PW[張某某];B[hh])".encode("big5")
    assert read(data).notes[0].describe().endswith("read as Big5.")
    chosen = read(data, encoding="gb18030")
    assert (chosen.records[0].black, chosen.notes) == ("朝琘琘", [])
    assert codes(read(data, encoding="utf-8")) == ["damaged_text"]


def test_a_forbidden_move_loses_at_the_end_and_is_refused_before_it():
    record = one(DOUBLE_THREE, rule=Rule.RENJU)
    assert (len(record.moves), record.foul, record.result) == (8, "h8", "white")
    [problem] = read(f"{DOUBLE_THREE} o1".encode(), rule=Rule.RENJU).problems
    assert problem.describe().startswith("Game 1, line 1, move 9: h8 is forbidden")


def test_results():
    assert one(PSQ, name="games/0_3_1_2.psq").result == "white"
    assert one(f"{PSQ}a\nb\n-1\n2,Renju").result == ""
    contradicted = one(f"{FIVE} 0-1")
    assert (contradicted.result, codes(contradicted)[0]) == ("black", "result_differs")


def test_playok_names_follow_the_colours_after_a_swap():
    record = one(f"{PLAYOK}1. f3 g3 2. h3 black 3. h5 -- 4. a1 1-0")
    assert (record.black, record.white, record.result) == ("bob", "ann", "white")
    assert record.moves == ["f3", "g3", "h3", "h5", "pass", "a1"]


def test_unnumbered_lines_that_could_be_one_game_are_remarked_on():
    reading = read(b"h8 i9 j7\na1 a2 a3")
    assert (len(reading.games), codes(reading)) == (2, ["lines_as_games"])


@pytest.mark.parametrize(
    ("name", "encoding", "declared"),
    [
        ("张三，黑", "gbk", "UTF-8"),
        # Their second bytes are those of a backslash and a closing bracket.
        ("錦廬李四", "gbk", "gb2312"),
        ("张三", "utf-8", "gb2312"),
        ("José", "cp1252", "UTF-8"),
        ("Müller", "cp1252", "hex"),
        ("Иван Петров", "cp1251", "windows-1251"),
        ("Иван Петров", "iso8859-5", "ISO-8859-5"),
        ("Иван Петров", "cp866", "cp866"),
        ("Jānis Šķēle", "cp1257", "windows-1257"),
        ("张三，黑", "gbk", "ISO-8859-1"),
        ("中村茂", "shift_jis", "Shift_JIS"),
        ("김철수", "cp949", "EUC-KR"),
        ("陳某某、張某某", "big5", "UTF-8"),
    ],
)
def test_names_survive_their_encoding(name, encoding, declared):
    assert one(f"(;CA[{declared}]PB[{name}];B[hh])".encode(encoding)).black == name


@pytest.mark.parametrize(("name", "encoding"), [("Иван", "KOI8-R"), ("김철수", "EUC-KR")])
def test_an_xml_declaration_is_believed(name, encoding):
    text = (
        f'<?xml version="1.0" encoding="{encoding}"?><database><player id="1" name="{name}"/>'
        '<game black="1"><move>h8 h9</move></game></database>'
    )
    assert one(text.encode(encoding)).black == name


def test_any_codec_that_python_has_may_be_declared():
    for module in pkgutil.iter_modules(encodings.__path__):
        assert one(f"(;CA[{module.name}];B[hh])".encode()).moves, module.name


def test_comments_follow_their_moves_and_lose_control_characters():
    text = "(;C[start];C[a\0\x1b\\]b]B[hh];W[ig]C[two\r\nlines];C[more])"
    record = one(text, encoding="utf-8")
    assert record.comments == {0: "start", 1: "a]b", 2: "two\nlines\nmore"}


def test_a_games_number_is_not_taken_for_a_move_number():
    reading = read("".join(f"{number}. h8 i9 j7 k7\n" for number in range(1, 7)).encode())
    assert [len(record.moves) for record in reading.records] == [4] * 6
