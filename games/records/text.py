"""From bytes to text, however they were saved."""

import codecs
import re
from collections.abc import Iterator

# What players' programs write, by codec, with the name that people know it by.
UNICODE_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
LEGACY_ENCODINGS = {
    "gb18030": "GB18030",
    "big5hkscs": "Big5",
    "cp932": "Shift-JIS",
    "euc_jp": "EUC-JP",
    "cp949": "EUC-KR",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "cp1252": "Windows-1252",
    "koi8-r": "KOI8-R",
}
# The others must be declared or chosen: a few Chinese or Russian names often look like them.
_GUESSED = ("gb18030", "big5hkscs", "cp932", "cp1250", "cp1251", "cp1252")
# Files that go by one of these names hold characters that only its successor has.
_SUCCESSORS = {
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "big5hkscs",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
}
_LINE_BREAKS = re.compile("\r{1,2}\n|[\r\x85\u2028\u2029]")
# Controls would reach terminals, and PostgreSQL refuses NUL.
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_TYPED = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "\u3000\xa0\u202f、。“”–—−【】", '   ,.""---[]'
)


def guess_encoding(data: bytes, declared: str = "") -> str:
    """A file that declares its code page may still have been saved as Unicode."""
    # Here, as the server loads this module and only its helper processes guess.
    import chardet

    guess = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        compat_names=False,
        include_encodings=[*UNICODE_ENCODINGS, *([declared] if declared else _GUESSED)],
        no_match_encoding=declared or "cp1252",
    )
    # It names none for bytes with many control characters, which `printable` removes.
    return guess["encoding"] or "utf-8"


def codec_named(name: str) -> str:
    """Raises LookupError unless it is an encoding of text."""
    try:
        b"\xff".decode(name, errors="replace")
    except ValueError as error:
        raise LookupError(name) from error
    codec = codecs.lookup(name).name
    return _SUCCESSORS.get(codec, codec)


def encoding_name(codec: str) -> str:
    return LEGACY_ENCODINGS.get(codec, codec.upper())


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", _LINE_BREAKS.sub("\n", text))


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def fold(text: str) -> str:
    """Full-width and typographic characters as ASCII, one for one, so that offsets hold."""
    return text if text.isascii() else text.translate(_TYPED)


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank."""
    for number, line in enumerate(text.split("\n"), 1):
        if stripped := line.strip():
            yield number, stripped
