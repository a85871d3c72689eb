"""The build backend: maturin's, which first makes the sandbox's guest if it is not there.

An sdist brings the guest along, so it installs where componentize-py cannot: Windows on Arm.
"""

import runpy
from collections.abc import Callable
from typing import Any

import maturin
from maturin import prepare_metadata_for_build_editable, prepare_metadata_for_build_wheel

__all__ = ["prepare_metadata_for_build_editable", "prepare_metadata_for_build_wheel"]

_guest = runpy.run_path("python/snakes/sandbox/build.py")


def _with_the_tool(requirements: Callable[..., list[str]]) -> Callable[..., list[str]]:
    def hook(*args: Any, **kwargs: Any) -> list[str]:
        tools = [] if _guest["guest_file"]().exists() else [_guest["TOOL"]]
        return requirements(*args, **kwargs) + tools

    return hook


def _with_the_guest(build: Callable[..., str]) -> Callable[..., str]:
    def hook(*args: Any, **kwargs: Any) -> str:
        _guest["build"]()
        return build(*args, **kwargs)

    return hook


get_requires_for_build_wheel = _with_the_tool(maturin.get_requires_for_build_wheel)
get_requires_for_build_editable = _with_the_tool(maturin.get_requires_for_build_editable)
get_requires_for_build_sdist = _with_the_tool(maturin.get_requires_for_build_sdist)
build_wheel = _with_the_guest(maturin.build_wheel)
build_editable = _with_the_guest(maturin.build_editable)
build_sdist = _with_the_guest(maturin.build_sdist)
