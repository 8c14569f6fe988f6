"""One game in every format that is read, written for this test."""

import pytest

from games.records.reading import read

MOVES = ["h8", "i9", "j7", "g7"]
FILES = {
    "game.sgf": "(;GM[4]SZ[15]PB[Ann]PW[Bob]RE[W+R];B[hh];W[ig];B[ji];W[gi])",
    "game.psq": "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,10\n10,9,0\n7,9,5\nAnn\nBob\n-1\n",
    "game.rec": "Ann\nBob\n7,7,0\n8,6,10\n9,8,0\n6,8,5\n",
    "game.bdt": "2024,Cup=[Ann,Bob,-,8899A777,,]\n",
    "playok.txt": '[Black "Ann"]\n[White "Bob"]\n[GameType "61,15"]\n\n1. h8 i9 2. j7 g7 0-1\n',
    "game.rif": """<?xml version="1.0"?><database>
        <players><player id="1" name="Ann"/><player id="2" name="Bob"/></players>
        <games><game black="1" white="2" bresult="0"><move>h8 i9 j7 g7</move></game></games>
        </database>""",
    "moves.txt": "1. h8 i9 2. j7 g7 0-1\n",
    "contest.txt": "{[C5][Ann B][Bob W][后手胜][2024.1.2][Cup];B(H,8);W(I,9);B(J,7);W(G,7)}\n",
    "game.sav": "15\n15\n4\n7 7\n6 8\n8 9\n8 6\n",
}
WITHOUT_NAMES, WITHOUT_RESULT = {"moves.txt", "game.sav"}, {"game.psq", "game.rec", "game.sav"}


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", FILES)
def test_each_format_gives_the_same_game(name, encoding, ending):
    reading = read(FILES[name].replace("\n", ending).encode(encoding), name, size=15)
    [record] = reading.records
    assert (reading.problems, record.moves) == ([], MOVES)
    assert (record.black, record.white) == (("", "") if name in WITHOUT_NAMES else ("Ann", "Bob"))
    assert record.result == ("" if name in WITHOUT_RESULT else "white")
