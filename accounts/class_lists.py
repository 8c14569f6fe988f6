"""Reads the names in a class list, as it is typed or as a spreadsheet saves it."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MAX_BYTES = 500_000
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "gb18030", "big5", "shift_jis", "cp1252", "cp1251")
_MAX_UNPACKED_BYTES = 3_000_000
_MOST_ROWS, _MOST_COLUMNS = 2000, 100

_WHOLE_NAME = re.compile(
    r"(full|user|login|pupil|student|player)?('?s)?names?|pupils?|students?|players?"
    r"|(学生|學生|学员|學員|选手|選手|棋手)?(姓名|名字)|用户名|学生|學生|选手|棋手"
)
_GIVEN_NAME = re.compile(r"(first|given|fore)name|名")
_FAMILY_NAME = re.compile(r"(last|family|sur)name|姓氏?")
_HAN = "\u3400-\u9fff\U00020000-\U0003ffff"
_NUMBERING = re.compile(rf"^(\(?\d{{1,3}}(?:[.、)]\s*|\s+|(?=[{_HAN}]{{2}}))|[-*•]\s+)(?=\D)")
_SPACE_IN_HAN = re.compile(rf"(?<=[{_HAN}])\s+(?=[{_HAN}])")
_HAN_NAME = f"[{_HAN}]{{2,4}}"
_SEVERAL_HAN_NAMES = re.compile(rf"{_HAN_NAME}(\s+{_HAN_NAME})+")
_LONG_SURNAME_APART = re.compile(
    r"(欧阳|歐陽|司马|司馬|司徒|上官|诸葛|諸葛|东方|皇甫|慕容|令狐|夏侯)\s+\w{1,2}"
)
_GENDER = re.compile(r"(?<=\w\w)\s+[男女]$|\([男女]\)$")
_TOTAL = re.compile(r"(total|合计|总计|总人数|共)\W*\d*\W*人?", re.IGNORECASE)

Row = list[str]


def names_in_file(data: bytes, encoding: str = "") -> list[str]:
    if data.startswith(b"PK\3\4"):
        return _names(_workbook_rows(data))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise _unreadable()
    # Here, as it is slow to load and few requests need it.
    import chardet

    encoding = encoding or chardet.detect(data, include_encodings=ENCODINGS)["encoding"] or ""
    if not encoding:
        raise _unreadable()
    return names_in_text(data.decode(encoding, errors="replace"))


def names_in_text(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text).replace("\ufeff", "").replace("\x1a", "")
    # Excel's own way to name the separator.
    text = re.sub(r"\A\"?sep=.\"?\s*", "", text)
    delimiter = max("\t;,|", key=re.sub(r'"[^"]*"', "", text).count)
    try:
        lines = io.StringIO(text, newline=None)
        return _names(list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True)))
    except csv.Error:
        raise _unreadable() from None


def as_account_name(written: str) -> str:
    """An account's name has no spaces. Chinese lists pad two-character names with them."""
    name = _SPACE_IN_HAN.sub("", _NUMBERING.sub("", written.strip()))
    return "_".join(re.sub(r"[.,]", " ", re.sub(r"['’\u200b\0]", "", name)).split())


def _workbook_rows(data: bytes) -> list[Row]:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > _MAX_UNPACKED_BYTES:
                raise ValueError("It unpacks to too much.")
        sheet = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).active
        assert sheet is not None
        cells = list(sheet.iter_rows(max_row=_MOST_ROWS, max_col=_MOST_COLUMNS, values_only=True))
    except Exception:
        # A damaged workbook can fail anywhere in the library, with any kind of error.
        raise _unreadable() from None
    return [[unicodedata.normalize("NFKC", str(cell or "")) for cell in row] for row in cells]


def _names(rows: Sequence[Row]) -> list[str]:
    stripped = ([cell.strip() for cell in row] for row in rows)
    rows = [row for row in stripped if _heading(row) or not _is_filler(row)]
    at = next((at for at, row in enumerate(rows) if _heading(row)), None)
    if at is None:
        found = _without_columns(rows)
    else:
        found = _under(rows[at], [row for row in rows[at + 1 :] if row != rows[at]])
    return [as_account_name(name) for name in found if re.search(r"\w", name)]


def _is_filler(row: Row) -> bool:
    return not any(row) or row[0].startswith("# ") or any(map(_TOTAL.fullmatch, row))


def _under(heading: Row, rows: Sequence[Row]) -> list[str]:
    if len(heading) == 1:
        return _without_columns(rows)
    if overlong := next((row for row in rows if any(row[len(heading) :])), None):
        raise _ambiguous(overlong)
    return [_joined(row, columns) for columns in _heading(heading) for row in rows]


def _heading(row: Row) -> list[tuple[int, ...]]:
    """The columns that make up each name. A printed list may have several side by side."""
    titles = [re.sub(r"\(.*\)|[\s_:*-]", "", cell).casefold() for cell in row]
    whole, given, family = (
        [at for at, title in enumerate(titles) if pattern.fullmatch(title)]
        for pattern in (_WHOLE_NAME, _GIVEN_NAME, _FAMILY_NAME)
    )
    if given and family:
        return [(given[0], family[0])]
    return [(at,) for at in whole if titles[at] == titles[whole[0]]] or [(at,) for at in given]


def _joined(row: Row, columns: tuple[int, ...]) -> str:
    parts = [row[at] for at in columns if at < len(row) and row[at]]
    is_chinese = all(re.match(f"[{_HAN}]", part) for part in parts)
    return "".join(reversed(parts)) if is_chinese else " ".join(parts)


def _without_columns(rows: Sequence[Row]) -> list[str]:
    """A row of several words is a list of names, unless it may be one person's details."""
    worded = [[cell for cell in row if re.search(r"[^\W\d_]", cell)] for row in rows]
    could_be_columns = len(set(map(len, worded))) == 1
    found = []
    for row, cells in zip(rows, worded, strict=True):
        names = [name for cell in cells or filter(None, row[-1:]) for name in _split_list(cell)]
        all_chinese = all(re.fullmatch(_HAN_NAME, name) for name in names)
        if len(cells) > 1 and len(rows) > 1 and (could_be_columns or not all_chinese):
            raise _ambiguous(cells)
        found += names
    return found


def _split_list(cell: str) -> list[str]:
    cell = _GENDER.sub("", _NUMBERING.sub("", cell))
    several = _SEVERAL_HAN_NAMES.fullmatch(cell) and not _LONG_SURNAME_APART.fullmatch(cell)
    return cell.split() if several else cell.split("、")


def _ambiguous(row: Row) -> ValidationError:
    message = _(
        "Which is the name in “%(row)s”? Give one name on each line, "
        "or a heading to every column, with “Name” above the names."
    )
    return ValidationError(message, params={"row": ", ".join(filter(None, row))[:80]})


def _unreadable() -> ValidationError:
    return ValidationError(
        _("That file cannot be read. Save it as .xlsx or CSV, or paste the names.")
    )
