"""Writes the report files: each whole or not at all, and never at the cost of what was there."""

import contextlib
import itertools
import os
import secrets
import shutil
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from snakes.common import manifest
from snakes.common.display import printable
from snakes.common.manifest import Manifest, Subject

_DRAFTS = ".snakes-*.tmp"


def try_out_file(path: Path) -> None:
    if not is_stream(path):
        _try_out(path, real(path).parent, is_file=True)


def try_out_folder(path: Path) -> None:
    _try_out(path, path, is_file=False)


def is_stream(path: Path) -> bool:
    """Whether it is no regular file: a pipe, a device, or a descriptor such as /dev/stdout."""
    is_special = path.exists() and not path.is_dir()
    return is_special and (not path.is_file() or path.parent.as_posix() in ("/dev", "/dev/fd"))


def real(path: Path) -> Path:
    return Path(os.path.realpath(path))


class Writer:
    """Writes the reports of one run. One that fails does not stop the others."""

    def __init__(self) -> None:
        self.errors: list[str] = []
        self.kept: dict[Path, list[str]] = defaultdict(list)
        """The names of the earlier reports, by the folder that they are now in."""
        self._stamp = time.strftime("%Y-%m-%d_%H.%M.%S")
        self._shelves: dict[Path, Path] = {}
        self._written: dict[Path, Manifest] = defaultdict(dict)

    def write(self, path: Path, content: bytes, subject: Subject | None = None) -> None:
        with self._trying("write", path):
            if is_stream(path):
                with path.open("ab") as stream:
                    stream.write(content)
            else:
                file = real(path) if path.is_symlink() else path
                _replace(file, content, lambda: self._keep(file, _copy_whole))
                self._written[file.parent][file.name] = subject

    def retire(self, path: Path) -> None:
        with self._trying("move the outdated", path):
            self._keep(path, os.replace)

    def finish(self) -> None:
        """Adds what was written to the manifest of its folder."""
        for folder, written in self._written.items():
            with self._trying("write", folder / manifest.NAME):
                text = manifest.as_json(manifest.read(folder) | written)
                _replace(folder / manifest.NAME, text.encode(), lambda: None)

    @contextlib.contextmanager
    def _trying(self, action: str, path: Path) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.errors.append(_cannot(action, path, error))

    def _keep(self, path: Path, transfer: Callable[[Path, Path], None]) -> None:
        if path.parent not in self._shelves:
            self._shelves[path.parent] = self._new_shelf(path.parent / manifest.KEPT_FOLDER)
        shelf = self._shelves[path.parent]
        transfer(path, shelf / path.name)
        self.kept[shelf].append(path.name)

    def _new_shelf(self, parent: Path) -> Path:
        parent.mkdir(exist_ok=True)
        # Another run may have been in the same second.
        suffixes = itertools.chain([""], (f"_{number}" for number in itertools.count(2)))
        while True:
            shelf = parent / f"{self._stamp}{next(suffixes)}"
            with contextlib.suppress(FileExistsError):
                shelf.mkdir()
                return shelf


def _replace(path: Path, content: bytes, keep_earlier: Callable[[], None]) -> None:
    _refuse_if_locked(path)
    if path.exists() and path.stat().st_size == len(content) and path.read_bytes() == content:
        return
    with _draft_in(path.parent) as draft:
        with draft.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        if path.exists():
            shutil.copymode(path, draft)
            if path.stat().st_size:
                keep_earlier()
        draft.replace(path)


@contextlib.contextmanager
def _draft_in(folder: Path) -> Iterator[Path]:
    # Not `tempfile`, which on Windows retries almost for ever in a folder that refuses it.
    draft = folder / _DRAFTS.replace("*", secrets.token_hex(8))
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _try_out(path: Path, folder: Path, *, is_file: bool) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with _draft_in(folder) as draft:
            draft.touch()
        # Those of a run that was killed.
        for draft in folder.glob(_DRAFTS):
            with contextlib.suppress(OSError):
                draft.unlink()
        if is_file:
            _refuse_if_locked(path)
    except OSError as error:
        raise OSError(_cannot("write", path, error)) from error


def _copy_whole(path: Path, copy: Path) -> None:
    with _draft_in(path.parent) as draft:
        shutil.copy2(path, draft)
        os.replace(draft, copy)


def _refuse_if_locked(path: Path) -> None:
    """A rename would get round a file's being read-only."""
    if path.exists():
        path.open("ab").close()


def _cannot(action: str, path: Path, error: OSError) -> str:
    advice = ". If it is open in Excel, close it" if isinstance(error, PermissionError) else ""
    return printable(f"cannot {action} {path}: {error.strerror or error}{advice}")
