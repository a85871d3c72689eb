"""A student's code, as it is handed to a guest."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

Form: TypeAlias = Literal["file", "notebook", "live"]
"""A source file, the joined code cells of a notebook, or the packed functions of a module."""


@dataclass(frozen=True)
class Program:
    content: bytes
    form: Form = "file"
    modules: Mapping[str, bytes] = field(default_factory=dict)
    """The student's other files that it may import, by their paths from its own folder."""
    trust: bool = False
    """Whether it runs outside the sandbox."""
