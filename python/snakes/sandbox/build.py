"""Makes the guest's WebAssembly file. It needs only componentize-py, and runs as a script too."""

import hashlib
import os
import platform
import shutil
import subprocess
import tempfile
from functools import cache
from importlib import metadata
from pathlib import Path

TOOL = "componentize-py==0.25.1"
_HERE = Path(__file__).parent
_SOURCES = _HERE / "guest"


@cache
def guest_file() -> Path:
    """It is named for its sources, so a stale one is never used."""
    digest = hashlib.sha256(TOOL.encode())
    for name in sorted(path.as_posix() for path in _SOURCES.rglob("*.*")):
        if name.endswith((".py", ".wit")):
            digest.update(Path(name).read_bytes().replace(b"\r\n", b"\n"))
    return _HERE / f"guest-{digest.hexdigest()[:16]}.wasm"


@cache
def compiled_key() -> str:
    """Of its machine code in the user's cache."""
    return f"{guest_file().stem}-{metadata.version('wasmtime')}-{platform.machine()}"


def build() -> None:
    if guest_file().exists():
        return
    tool = shutil.which("componentize-py")
    if tool is None:
        raise SystemExit(f"Building the sandbox needs componentize-py: pip install {TOOL}")
    with tempfile.TemporaryDirectory() as scratch:
        app, empty, made = (Path(scratch, name) for name in ("app", "empty", "guest.wasm"))
        shutil.copytree(_SOURCES, app / "_guest", ignore=shutil.ignore_patterns("__pycache__"))
        (app / "_main.py").write_text("from _guest.wasm.app import WitWorld\n")
        # The tool puts an environment's packages on the guest's path, and none may get in.
        (empty / "lib" / "site-packages").mkdir(parents=True)
        world = ["--wit-path", str(_SOURCES / "wasm" / "guest.wit"), "--world", "guest"]
        subprocess.run(
            [tool, "--quiet", *world, "componentize", "-p", str(app), "_main", "-o", str(made)],
            env=os.environ | {"VIRTUAL_ENV": str(empty)},
            check=True,
        )
        for stale in _HERE.glob("guest-*.wasm"):
            stale.unlink()
        shutil.move(made, guest_file())


if __name__ == "__main__":
    build()
