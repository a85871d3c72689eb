"""Which of the files beside a student's code its imports lead to."""

import re
from collections.abc import Callable, Iterator

from snakes.submissions.names import composed
from snakes.submissions.systems import Parts

# Not the parser's work, since the code may be for a newer Python than this one.
_IMPORT = re.compile(
    r"""(?:^|[;:]) [ \t]* (?:from[ \t]+ (?P<dots>\.*) (?P<module>[\w.]*) [ \t]+)?
        import\b [ \t]* (?P<names> \([^()]*\) | (?:\\\r?\n|[^\r\n;\#])* )""",
    re.MULTILINE | re.VERBOSE,
)


def reached(code: bytes, read: Callable[[Parts], bytes | None]) -> dict[Parts, bytes]:
    """By their paths from the code's own folder. `read` is asked once about each path."""
    found: dict[Parts, bytes | None] = {}
    pending: list[tuple[Parts, bytes]] = [((), code)]
    while pending:
        for module in _modules(*pending.pop()):
            for path in ((*module[:-1], f"{module[-1]}.py"), (*module, "__init__.py")):
                if path not in found:
                    found[path] = content = read(path)
                    pending += [(path[:-1], content)] if content else []
    return {path: content for path, content in found.items() if content is not None}


def _modules(package: Parts, code: bytes) -> Iterator[Parts]:
    """`from a import b` may mean the module `a.b`, and needs the package `a` first."""
    for match in _IMPORT.finditer(composed(code.decode("utf-8-sig", "replace"))):
        level = len(match["dots"] or "")
        base = package[: max(len(package) - level + 1, 0)] if level else ()
        listed = re.sub(r"#.*|\bas\s+\w+", "", match["names"])
        for name in re.findall(r"[\w.]+", listed) or [""]:
            parts = (*base, *re.findall(r"\w+", f"{match['module'] or ''}.{name}")[:10])
            yield from (parts[:length] for length in range(1, len(parts) + 1))
