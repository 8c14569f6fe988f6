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
_NUMBERING = re.compile(rf"^(\d{{1,3}}(?:[.、)]\s*|\s+|(?=[{_HAN}]{{2}}))|[-*•]\s+)(?=\D)")
_SPACE_IN_HAN = re.compile(rf"(?<=[{_HAN}])\s+(?=[{_HAN}])")
_SEVERAL_HAN_NAMES = re.compile(rf"[{_HAN}]{{2,4}}(\s+[{_HAN}]{{2,4}}){{2,}}")
_TOTAL = re.compile(r"(total|合计|总计|共)\W*\d*\W*人?", re.IGNORECASE)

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
    return "_".join(re.sub(r"[.,]", " ", re.sub(r"['’\u200b]", "", name)).split())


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
    rows = [row for row in stripped if (any(row) and not row[0].startswith("# ")) or _heading(row)]
    for at, row in enumerate(rows):
        if groups := _heading(row):
            body = [below for below in rows[at + 1 :] if below != row]
            found = [_joined(below, columns) for columns in groups for below in body]
            break
    else:
        found = _without_a_heading(rows)
    return [as_account_name(name) for name in found if name and not _TOTAL.fullmatch(name)]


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


def _without_a_heading(rows: Sequence[Row]) -> list[str]:
    worded = [[cell for cell in row if re.search(r"[^\W\d_]", cell)] for row in rows]
    if len(rows) > 1 and (several := next((row for row in worded if len(row) > 1), None)):
        message = _("Which is the name in “%(row)s”? Put the heading “Name” above that column.")
        raise ValidationError(message, params={"row": ", ".join(several)[:80]})
    cells = [
        cell
        for row, words in zip(rows, worded, strict=True)
        for cell in words or filter(None, row[-1:])
    ]
    return [name for cell in cells for name in _split_list(_NUMBERING.sub("", cell))]


def _split_list(cell: str) -> list[str]:
    return cell.split() if _SEVERAL_HAN_NAMES.fullmatch(cell) else cell.split("、")


def _unreadable() -> ValidationError:
    return ValidationError(
        _("That file cannot be read. Save it as .xlsx or CSV, or paste the names.")
    )
