"""Reads zips in memory, within limits."""

import contextlib
import io
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import PureWindowsPath
from typing import IO

MAX_ZIP_BYTES = 500_000_000
MAX_ZIP_ENTRIES = 50_000
MAX_ZIP_DEPTH = 3

_HAS_PASSWORD = 0x1
_NAME_IS_UTF8 = 0x800


@dataclass(frozen=True)
class Member:
    archive: zipfile.ZipFile
    info: zipfile.ZipInfo
    encoding: str | None

    @cached_property
    def path(self) -> PureWindowsPath:
        # Windows paths take both kinds of slash, and know drives.
        return PureWindowsPath(self.info.filename)

    @property
    def may_be_garbled(self) -> bool:
        """Whether its name has accents in an encoding that neither the zip nor the user gave."""
        # From Python 3.12, `filename` is the Unicode name that some archivers add.
        has_no_other_name = self.path == PureWindowsPath(self.info.orig_filename)
        is_known = self.info.flag_bits & _NAME_IS_UTF8 or self.encoding
        return has_no_other_name and not is_known and not self.info.filename.isascii()

    def open(self) -> IO[bytes]:
        if self.info.flag_bits & _HAS_PASSWORD:
            raise ValueError("it has a password; unpack the zip first")
        with _damage_as_value_error(), self.archive.open(self.info) as stream:
            return io.BytesIO(stream.read(self.info.file_size))


class ZipReader:
    """For one zip and all the zips inside it, which share the limits."""

    def __init__(self, encoding: str | None) -> None:
        self._encoding = encoding
        self._bytes = self._entries = 0

    def members(self, stream: IO[bytes], depth: int) -> list[Member]:
        if depth > MAX_ZIP_DEPTH:
            raise ValueError(f"zips may be nested at most {MAX_ZIP_DEPTH} deep")
        with _damage_as_value_error():
            archive = zipfile.ZipFile(stream, metadata_encoding=self._encoding)
        members = [Member(archive, info, self._encoding) for info in archive.infolist()]
        for member in members:
            if member.path.anchor or ".." in member.path.parts:
                raise ValueError(f"the zip has a path that leaves it: {member.info.filename}")
        files = (member for member in members if not member.info.filename.endswith(("/", "\\")))
        return sorted(files, key=lambda member: member.path)

    def admit(self, members: Sequence[Member]) -> None:
        """Counts those that are to be unpacked against the limits."""
        size = self._bytes + sum(member.info.file_size for member in members)
        entries = self._entries + len(members)
        if size > MAX_ZIP_BYTES or entries > MAX_ZIP_ENTRIES:
            raise ValueError(
                f"the zip is too large: it may unpack to at most {MAX_ZIP_BYTES // 10**6} MB "
                f"in {MAX_ZIP_ENTRIES:,} files"
            )
        # Nothing of a refused zip is unpacked, so it costs the others nothing.
        self._bytes, self._entries = size, entries


def checked_encoding(name: str | None) -> str | None:
    if name is None:
        return None
    if not isinstance(name, str):
        raise TypeError(f"zip_encoding must be a name such as 'cp852', not {type(name).__name__}")
    try:
        "".encode(name)
    except (LookupError, ValueError):
        raise ValueError(
            f"there is no zip encoding {name!r}. Czech Windows uses cp852, and a Mac utf-8"
        ) from None
    return name


@contextlib.contextmanager
def _damage_as_value_error() -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError as error:
        raise ValueError(
            f"the names in the zip are not in {error.encoding}; try another zip encoding"
        ) from error
    # Each decompressor has an error of its own, in a module that this Python may lack.
    except Exception as error:
        raise ValueError(
            f"the zip is damaged, or this Python cannot unpack it ({error})"
        ) from error
