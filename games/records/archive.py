"""A zip file that is written as it goes. zipfile would keep every entry's header in memory."""

import struct
import zlib
from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile

_CHUNK = 64 * 1024
_ZIP64_VERSION = 45
_UTF8_NAMES = 0x800
_FIRST_OF_JANUARY_1980 = 0x21


def zipped(batches: Iterable[Iterable[tuple[str, bytes]]]) -> Iterator[bytes]:
    """A chunk for each batch of named files. They are stored as they are, up to 4 GB in all."""
    count = offset = 0
    with SpooledTemporaryFile(_CHUNK) as directory:
        for batch in batches:
            chunk = bytearray()
            for name, content in batch:
                path, size = name.encode(), len(content)
                header = struct.pack(
                    "<5H3L2H",
                    *(20, _UTF8_NAMES, 0, 0, _FIRST_OF_JANUARY_1980),
                    *(zlib.crc32(content), size, size, len(path), 0),
                )
                place = struct.pack("<3H2L", 0, 0, 0, 0, offset + len(chunk))
                directory.write(b"PK\1\2" + struct.pack("<H", 20) + header + place + path)
                chunk += b"PK\3\4" + header + path + content
                count += 1
            offset += len(chunk)
            yield bytes(chunk)
        size = directory.tell()
        directory.seek(0)
        yield from iter(lambda: directory.read(_CHUNK), b"")
    yield _ending(count, size, offset)


def _ending(count: int, size: int, offset: int) -> bytes:
    listed = min(count, 0xFFFF)
    ending = b"PK\5\6" + struct.pack("<4H2LH", 0, 0, listed, listed, size, offset, 0)
    if count < 0xFFFF:
        return ending
    versions = (_ZIP64_VERSION, _ZIP64_VERSION)
    wide = b"PK\6\6" + struct.pack("<Q2H2L4Q", 44, *versions, 0, 0, count, count, size, offset)
    return wide + b"PK\6\7" + struct.pack("<LQL", 0, offset + size, 1) + ending
