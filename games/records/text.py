"""From bytes to text, however they were saved."""

import codecs
import re
from collections.abc import Iterator

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_DECLARATION = re.compile(rb"""(?:CA\[|encoding=["'])([\w-]{1,20})""", re.IGNORECASE)
# Python has codecs that are no character sets, so a file may name only these.
_CHARACTER_SETS = re.compile(r"gb|big5|shift_jis|euc_|cp\d|iso8859|koi8")
_LINE_BREAKS = re.compile("\r{1,2}\n|[\r\x85\u2028\u2029]")
# Controls would reach terminals, and PostgreSQL refuses NUL.
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_TYPED = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\u3000\xa0\u202f、。“”–—−【】", '   ,.""---[]'
)


def decode(data: bytes) -> tuple[str, str | None]:
    """The text, and the name of its encoding if that was a guess."""
    encoding = _evident_encoding(data)
    guess = None if encoding else _guess_encoding(data)
    text = data.decode(encoding or guess or "", errors="replace")
    return printable(text), guess


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", _LINE_BREAKS.sub("\n", text))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def fold(text: str) -> str:
    """Full-width and typographic characters as ASCII, one for one, so that offsets hold."""
    return text.translate(_TYPED)


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank."""
    for number, line in enumerate(text.split("\n"), 1):
        if stripped := line.strip():
            yield number, stripped


def _evident_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    for high_bytes, encoding in ((data[1::2], "utf-16-le"), (data[::2], "utf-16-be")):
        if high_bytes.count(0) > len(data) / 4:
            return encoding
    # Declarations are often wrong, while other encodings are rarely valid UTF-8 by chance.
    if _decodes(data, "utf-8"):
        return "utf-8"
    declared = _declared_encoding(data)
    return declared if declared and _decodes(data, declared) else None


def _declared_encoding(data: bytes) -> str | None:
    match = _DECLARATION.search(data)
    try:
        name = codecs.lookup(match[1].decode()).name if match else ""
    except LookupError:
        return None
    if not _CHARACTER_SETS.match(name):
        return None
    return "gb18030" if name.startswith("gb") else name


def _guess_encoding(data: bytes) -> str:
    """A record has too few words for statistics, but the runs of high bytes tell enough."""
    mostly_utf8 = data.decode("utf-8", errors="replace")
    damaged = mostly_utf8.count("\ufffd")
    if len(mostly_utf8) - len(mostly_utf8.encode("ascii", errors="ignore")) > 5 * damaged:
        return "UTF-8"
    high = len(data.translate(None, bytes(range(0x80))))
    in_runs = sum(len(run[0]) for run in re.finditer(rb"[\x80-\xff]{2,}", data))
    if in_runs < high * 0.6:
        return "Windows-1252"
    return "GB18030" if _decodes(data, "gb18030") else "Windows-1251"


def _decodes(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeError:
        return False
    return True
