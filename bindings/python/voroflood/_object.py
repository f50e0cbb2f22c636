"""What every object of the library shares: its lock, and its lifetime."""

import os
from collections.abc import Callable
from enum import IntEnum
from typing import Any, Self, cast

from . import _handle
from ._c import ffi, lib
from ._calls import check
from ._handle import Handle

if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_handle.before_fork,
        after_in_parent=_handle.after_fork_in_parent,
        after_in_child=_handle.after_fork_in_child,
    )


class Rank(IntEnum):
    """The order in which a call takes locks. What is made from a graph or a map shares its lock."""

    SHARED = 0
    RECORDINGS = 1
    CROWD = 2
    DIAGRAM = 3
    GRAPH = 4
    MAP = 5
    CONSTANT = 6


def create(
    kind: str,
    maker: Callable[..., int],
    source: Handle,
    *arguments: Any,
    rank: Rank = Rank.SHARED,
    parent: Handle | None = None,
) -> Handle:
    """Makes a vf_<kind> from another object, which it keeps alive unless it has another parent."""
    made = ffi.new(f"vf_{kind} **")
    with source as pointer:
        check(maker(pointer, *arguments, made))
    return Handle(made[0], parent or source, destroy=getattr(lib, f"vf_{kind}_destroy"), rank=rank)


class _Closed:
    """Stands in for the handles of an object that has none."""

    def __get__(self, instance: object, owner: type) -> object:
        if instance is None:
            return self
        raise ValueError(f"the {owner.__name__} is closed, or was never initialised")


class Object:
    """Is freed when nothing uses it any more, in any order. Any thread may call it at any time."""

    _read = _write = cast(Handle, _Closed())

    def __init__(self) -> None:
        # Another thread could pair the first object's sizes with the second's memory.
        claim = object()
        if vars(self).setdefault("_claim", claim) is not claim:
            raise TypeError(f"a {type(self).__name__} cannot be initialised twice")

    def _open(self, handle: Handle) -> None:
        """Comes after the attributes that say how large the object's arrays are."""
        self._read, self._write = handle, Handle(handle.pointer, handle, writes=True)

    def close(self) -> None:
        """Frees the object, as soon as calls under way and objects made from it have ended."""
        vars(self).pop("_read", None)
        vars(self).pop("_write", None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __getstate__(self) -> Any:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled")
