"""The user's private cache: the compiled guest, and results. Losing any of it costs only time."""

import contextlib
import os
import time
import zlib
from pathlib import Path
from uuid import uuid4

import platformdirs

_DAYS_KEPT = 60
_ENDING = ".cached"


def folder() -> Path:
    chosen = os.environ.get("SNAKES_CACHE")
    return Path(chosen) if chosen else platformdirs.user_cache_path("snakes-and-pigs", False)


def has(key: str) -> bool:
    """Whether there is an entry, whole or not."""
    return bool(_entries(key))


def find(key: str) -> Path | None:
    """The file of an entry that is whole. Its name is the checksum of its content."""
    for path in _entries(key):
        with contextlib.suppress(OSError):
            if path.name == _name_for(path.read_bytes()):
                with contextlib.suppress(OSError):
                    os.utime(path.parent)
                return path
    return None


def read(key: str) -> bytes | None:
    with contextlib.suppress(OSError):
        if path := find(key):
            return path.read_bytes()
    return None


def write(key: str, content: bytes | bytearray) -> None:
    """An entry appears whole or not at all, so any number of runs may write at once."""
    with contextlib.suppress(OSError):
        folder().mkdir(0o700, parents=True, exist_ok=True)
        entry = folder() / f"{key}{_ENDING}"
        entry.mkdir(0o700, exist_ok=True)
        draft = entry / f"{uuid4().hex}.draft"
        try:
            draft.write_bytes(content)
            draft.replace(entry / _name_for(content))
        finally:
            draft.unlink(missing_ok=True)


def prune() -> None:
    """Removes the entries that have not been used for long."""
    for entry in folder().glob(f"*{_ENDING}"):
        with contextlib.suppress(OSError):
            if entry.stat().st_mtime < time.time() - _DAYS_KEPT * 86_400:
                for file in entry.iterdir():
                    file.unlink()
                entry.rmdir()


def _entries(key: str) -> list[Path]:
    entry = folder() / f"{key}{_ENDING}"
    with contextlib.suppress(OSError):
        # Whoever else could write here could set a mark, or have their machine code run.
        if os.name == "nt" or (entry.stat().st_uid, entry.stat().st_mode & 0o022) == (
            os.getuid(),
            0,
        ):
            return [path for path in entry.iterdir() if path.suffix != ".draft"]
    return []


def _name_for(content: bytes | bytearray) -> str:
    return f"{zlib.crc32(content):08x}-{len(content)}"
