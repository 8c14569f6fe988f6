"""The files that were given, with zips unpacked, and the text of each."""

import hashlib
import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property

from games.records.limits import MAX_FILES, MAX_NAME_LENGTH
from games.records.problems import Problem, RecordError
from games.records.text import (
    UNICODE_ENCODINGS,
    codec_named,
    encoding_name,
    guess_encoding,
    one_line,
    printable,
)

_ZIP_MARKS = (b"PK\3\4", b"PK\5\6")
_OTHER_ARCHIVES = {b"Rar!\x1a\7": "RAR", b"7z\xbc\xaf": "7z", b"\x1f\x8b\x08": "gzip"}
_HAS_PASSWORD, _UTF8_NAME = 0x1, 0x800
# zipfile cannot bound what the other methods unpack to.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)
_DECLARATION = re.compile(rb"""(?:(?<![A-Z])CA\[|encoding=["'])([\w-]{1,20})["'\]]""")
# Python has codecs that are no character sets, so a file may name only these.
_CODE_PAGE = re.compile(r"gb18030|big5|euc_|cp\d|iso8859|koi8")
_WESTERN = ("cp1252", "iso8859-1")
_SYSTEM_FILE = re.compile(r"(^|/)(__MACOSX/|\._|\.DS_Store$|Thumbs\.db$|desktop\.ini$)")


@dataclass
class Source:
    name: str
    data: bytes
    # The reader's choice, or the guess once the text has been read.
    encoding: str | None = None
    is_one_of_many: bool = False
    notes: list[Problem] = field(default_factory=list)

    @cached_property
    def text(self) -> str:
        if is_zip(self.data):
            raise RecordError("archive")
        for mark, archive in _OTHER_ARCHIVES.items():
            if self.data.startswith(mark):
                raise RecordError("unsupported", format=archive)
        encoding = self.settle_encoding(self.data, self.data, _declared_encoding(self.data))
        return printable(self.data.decode(encoding, errors="replace"))

    @cached_property
    def digest(self) -> bytes:
        return hashlib.sha256(self.data).digest()

    @property
    def legacy_encoding(self) -> str:
        """Empty for Unicode, which is never mistaken for something else."""
        return "" if self.encoding in UNICODE_ENCODINGS else self.encoding or ""

    def settle_encoding(self, text: bytes, sample: bytes, declared: str = "") -> str:
        """Guesses from `sample` unless one was chosen, and notes if some of `text` does not fit."""
        if self.encoding is None:
            self.encoding = guess_encoding(sample, declared)
            if self.legacy_encoding:
                name = encoding_name(self.encoding)
                self.notes.append(Problem.of("assumed_encoding", encoding=name))
        try:
            text.decode(self.encoding)
        except UnicodeError:
            self.notes.append(Problem.of("damaged_text", encoding=encoding_name(self.encoding)))
        return self.encoding

    def has_suffix(self, suffix: str) -> bool:
        return self.name.lower().endswith(suffix)

    def locate(self, problem: Problem) -> Problem:
        name = one_line(self.name)[-MAX_NAME_LENGTH:] if self.is_one_of_many else ""
        return replace(problem, file=name)


def unpack(
    files: Sequence[tuple[str, bytes]], encoding: str | None, most_bytes: int
) -> list[Source]:
    """Each zip gives way to the files in it. The limits are checked before any is unpacked."""
    zips: dict[int, zipfile.ZipFile] = {}
    sizes: list[int] = []
    try:
        for at, (_, data) in enumerate(files):
            if not is_zip(data):
                sizes.append(len(data))
            elif len(data) > most_bytes:
                raise RecordError("too_large", limit=most_bytes // 10**6)
            else:
                zips[at] = zipfile.ZipFile(io.BytesIO(data))
                sizes += [member.file_size for member in _members(zips[at])]
        many = bool(zips) or len(files) > 1
        if len(sizes) > MAX_FILES:
            raise RecordError("too_many_files", limit=MAX_FILES)
        if many and sum(sizes) > most_bytes:
            raise RecordError("too_large_unpacked", limit=most_bytes // 10**6)
        return [
            Source(name, data, encoding, many)
            for at, file in enumerate(files)
            for name, data in (_unzipped(zips[at]) if at in zips else [file])
        ]
    except RecordError:
        raise
    except _ZIP_ERRORS as error:
        raise RecordError("bad_zip") from error


def is_zip(data: bytes) -> bool:
    return data.startswith(_ZIP_MARKS)


def unpacked_size(data: bytes) -> int:
    """As a zip declares it, which is all that `unpack` takes from it."""
    try:
        members = _members(zipfile.ZipFile(io.BytesIO(data))) if is_zip(data) else []
    except _ZIP_ERRORS:
        members = []
    return max(len(data), sum(member.file_size for member in members))


def _declared_encoding(data: bytes) -> str:
    """Programs declare UTF-8 or a Western code page whatever they write, so those say nothing."""
    if declaration := _DECLARATION.search(data):
        with suppress(LookupError):
            codec = codec_named(declaration[1].decode())
            return codec if _CODE_PAGE.match(codec) and codec not in _WESTERN else ""
    return ""


def _members(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    return [
        member
        for member in archive.infolist()
        if not (member.filename.endswith("/") or _SYSTEM_FILE.search(member.filename))
    ]


def _unzipped(archive: zipfile.ZipFile) -> list[tuple[str, bytes]]:
    members = _members(archive)
    # Windows writes names in its own code page, and zipfile reads those as code page 437.
    raw = {m: m.filename.encode("cp437") for m in members if not _has_unicode_name(m)}
    encoding = guess_encoding(b"\n".join(raw.values()))
    files = []
    for member in members:
        if member.flag_bits & _HAS_PASSWORD:
            raise RecordError("locked_zip")
        if member.compress_type not in _METHODS:
            raise RecordError("bad_zip")
        name = raw[member].decode(encoding, errors="replace") if member in raw else member.filename
        with archive.open(member) as file:
            # With no size given, it would unpack all that is there before it cut that short.
            files.append((name, file.read(member.file_size + 1)))
    return files


def _has_unicode_name(member: zipfile.ZipInfo) -> bool:
    """From Python 3.12, zipfile also takes one from an extra field."""
    return bool(member.flag_bits & _UTF8_NAME) or member.filename != member.orig_filename
