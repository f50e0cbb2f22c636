"""The conventions of the C interface: statuses, numbers, enums and option structs."""

import operator
from typing import Any, TypeVar

from ._c import ffi, lib

T = TypeVar("T")

_ERRORS: dict[int, type[Exception]] = {
    lib.VF_ERROR_MEMORY: MemoryError,
    lib.VF_ERROR_NO_DEVICE: RuntimeError,
    lib.VF_ERROR_DEVICE: RuntimeError,
}


def text(pointer: Any) -> str:
    return str(ffi.string(pointer), "utf-8", "replace")


def check(status: int) -> None:
    if status:
        raise _ERRORS.get(status, ValueError)(text(lib.vf_last_error()))


def expect(name: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a {kind.__name__}, not {type(value).__name__}")
    return value


def whole(name: str, value: int, least: int = 0, most: int = 2**32 - 1) -> int:
    try:
        value = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
    if not least <= value <= most:
        raise ValueError(f"{name} is {value}, but must be from {least} to {most}")
    return value


def fill(struct: Any, values: dict[str, Any]) -> Any:
    """Sets members by name. None leaves one as it is."""
    for name, value in values.items():
        try:
            if value is not None:
                setattr(struct, name, value)
        except AttributeError:
            raise TypeError(f"there is no option {name!r}") from None
        except OverflowError:
            raise ValueError(f"{name} is {value!r}, which is out of range") from None
        except TypeError as error:
            raise TypeError(f"{name} cannot be {value!r}: {error}") from None
    return struct


def options(defaults: Any, **values: Any) -> Any:
    """Points to a copy of a struct with these members set, and keeps alive what they point to."""
    pointer = fill(ffi.new(f"{ffi.typeof(defaults).cname} *", defaults), values)
    # A destructor written in Python would swallow a KeyboardInterrupt that came as it ran.
    return ffi.gc(pointer, values.get)


class Choices(dict[str, int]):
    """A C enum by its words: VF_METHOD_JUMP_FLOOD is "jump-flood"."""

    def __init__(self, name: str, enum: str, *, but: tuple[str, ...] = ()) -> None:
        members: dict[int, str] = ffi.typeof(enum).elements
        parts = {value: member.lower().split("_") for value, member in sorted(members.items())}
        shared = [len(set(column)) > 1 for column in zip(*parts.values(), strict=False)].index(True)
        for value, words in parts.items():
            if (word := "-".join(words[shared:])) not in but:
                self[word] = value
        self.name = name
        self.words = {value: word for word, value in self.items()}

    def __missing__(self, word: object) -> int:
        raise ValueError(f"{self.name} is {word!r}, but must be one of {', '.join(self)}")
