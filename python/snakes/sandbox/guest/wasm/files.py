"""A scratch folder in the guest's own memory, for code that keeps a log or a temporary file.

A use of files that is not imitated here is unavailable, which leaves the code unchecked.
"""

import builtins
import errno
import io
import itertools
import os
import stat
from collections.abc import Callable
from typing import Any, NoReturn

HOME = "/home"

_entries: dict[str, bytearray | None] = dict.fromkeys(("/", HOME, "/tmp", "/dev"))
"""The content of each file, and None for each folder."""
_descriptors: dict[int, "_File"] = {}
_numbers = itertools.count(3)
_NOT_IMITATED = "dup fstat link lseek read scandir symlink truncate"
_FLAGS = {
    "r": 0,
    "w": os.O_CREAT | os.O_TRUNC,
    "a": os.O_CREAT | os.O_APPEND,
    "x": os.O_CREAT | os.O_EXCL,
}


class _File(io.RawIOBase):
    def __init__(self, name: Any, content: bytearray, flags: int) -> None:
        self.name, self._content, self._appends = name, content, flags & os.O_APPEND
        self._at = len(content) if self._appends else 0

    def readable(self) -> bool:
        return True

    writable = seekable = readable

    def readinto(self, buffer: Any) -> int:
        data = self._content[self._at : self._at + len(buffer)]
        buffer[: len(data)] = data
        self._at += len(data)
        return len(data)

    def write(self, data: Any) -> int:
        start = len(self._content) if self._appends else self._at
        self._at = start + len(data)
        self._content[start : self._at] = data
        return len(data)

    def seek(self, offset: int, whence: int = 0) -> int:
        self._at = offset + (0, self._at, len(self._content))[whence]
        return self._at

    def truncate(self, size: int | None = None) -> int:
        del self._content[self._at if size is None else size :]
        return len(self._content)


def _error(code: int, path: Any) -> OSError:
    return OSError(code, os.strerror(code), path)


def _whole(path: Any) -> str:
    return os.path.normpath(os.path.join(HOME, os.fsdecode(path)))


def _existing(path: Any) -> str:
    if _whole(path) not in _entries:
        raise _error(errno.ENOENT, path)
    return _whole(path)


def _create(path: Any, content: bytearray | None) -> None:
    if _whole(path) in _entries:
        raise _error(errno.EEXIST, path)
    if _entries.get(os.path.dirname(_whole(path)), b"") is not None:
        raise _error(errno.ENOENT, path)
    _entries[_whole(path)] = content


def _open_descriptor(path: Any, flags: int, *_: Any, **__: Any) -> int:
    if flags & os.O_EXCL or (flags & os.O_CREAT and _whole(path) not in _entries):
        _create(path, bytearray())
    content = bytearray() if path == os.devnull else _entries[_existing(path)]
    if content is None:
        raise _error(errno.EISDIR, path)
    if flags & os.O_TRUNC:
        content.clear()
    _descriptors[number := next(_numbers)] = _File(path, content, flags)
    return number


def _open(
    file: Any,
    mode: str = "r",
    buffering: int = -1,
    encoding: str | None = None,
    errors: str | None = None,
    newline: str | None = None,
    closefd: bool = True,
    opener: Callable[[Any, int], int] | None = None,
) -> Any:
    if not isinstance(file, int):
        file = (opener or _open_descriptor)(file, _FLAGS[mode.strip("bt+")])
    raw = _descriptors.pop(file, None) or _File(file, bytearray(), 0)
    binary = io.BufferedRandom(raw)
    if "b" in mode:
        return binary
    return io.TextIOWrapper(binary, encoding or "utf-8", errors, newline)


def _stat(path: Any, **_: Any) -> os.stat_result:
    content = _entries[_existing(path)]
    kind = stat.S_IFDIR if content is None else stat.S_IFREG
    return os.stat_result((kind | 0o700, 0, 0, 1, 0, 0, len(content or b""), 0, 0, 0))


def _must_exist(path: Any, *_: Any, **__: Any) -> None:
    _existing(path)


def _remove(path: Any, **_: Any) -> None:
    del _entries[_existing(path)]


def _rename(old: Any, new: Any, **_: Any) -> None:
    _entries[_whole(new)] = _entries.pop(_existing(old))


def _list(path: Any = ".") -> list[str]:
    inside = (os.path.split(entry) for entry in _entries)
    return [name for folder, name in inside if name and folder == _existing(path)]


def _unavailable(*_: Any, **__: Any) -> NoReturn:
    raise ImportError(name="os")


def install() -> None:
    vars(builtins)["open"] = vars(io)["open"] = _open
    vars(os).update(
        open=_open_descriptor,
        write=lambda number, data: _descriptors.get(number, io.BytesIO()).write(data),
        close=lambda number: _descriptors.pop(number, None),
        isatty=lambda number: False,
        getcwd=lambda: HOME,
        chdir=_existing,
        stat=_stat,
        lstat=_stat,
        listdir=_list,
        mkdir=lambda path, *_, **__: _create(path, None),
        **dict.fromkeys(("remove", "unlink", "rmdir"), _remove),
        **dict.fromkeys(("rename", "replace"), _rename),
        **dict.fromkeys(_NOT_IMITATED.split(), _unavailable),
        **dict.fromkeys(("chmod", "utime"), _must_exist),
        access=lambda path, *_, **__: _whole(path) in _entries,
        fsync=lambda number: None,
    )
