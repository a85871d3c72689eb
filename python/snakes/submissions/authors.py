"""Whose a file is."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from snakes.submissions import names, systems
from snakes.submissions.systems import Uploader


@dataclass(frozen=True)
class Author:
    name: str
    has_surname: bool = False
    """Whether the file's own name gives one."""
    followed_the_pattern: bool = False
    uploader: Uploader | None = None
    account: str | None = None
    """Who it is, where a course system, a folder for each student or the roster says so."""
    is_guess: bool = False
    """Whether the name is that of the file's folder, or only stands near `du3`."""
    roster: Mapping[str, str] | None = field(default=None, hash=False)
    """Their row of it."""
    candidates: tuple[str, ...] | None = None
    """If there is a roster and it does not say whose the file is: those whom it fits alike."""
    other_name: str = ""
    """Whose it may be instead."""

    @property
    def person(self) -> str | None:
        """The same for one person's files. Two that are called `du3.py` may be two people's."""
        is_named = self.has_surname or self.is_guess
        return self.account or (names.unaccented(self.name) if is_named else None)


def identify(name: str, folder: str = "") -> Author:
    """As far as one file shows it. `name` is its path within `folder`, which may be a zip."""
    uploader, file = systems.read(names.composed(f"{folder}/{name}"))
    surname, found = names.surname(file), names.name_in(names.without_ending(file))
    is_guess = not (surname or uploader) and found.is_likely
    otherwise = uploader.name if uploader else found.text if is_guess else names.stem(file)
    return Author(
        name=surname or otherwise,
        has_surname=bool(surname),
        followed_the_pattern=names.is_as_asked(file),
        uploader=uploader,
        account=uploader.account if uploader else None,
        is_guess=is_guess,
    )


def other_names(path: str) -> set[str]:
    """What else the student may go by: the names that a course system and the folders give."""
    uploader, _ = systems.read(path := names.composed(path))
    if uploader:
        return {uploader.name, f"{uploader.name} ({uploader.number})"}
    folders = [folder.removesuffix(".zip") for folder in path.split("/")[:-1]]
    return {text for folder in folders for text in (folder, names.name_in(folder).text)}
