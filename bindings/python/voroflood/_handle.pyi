from collections.abc import Callable
from typing import Any

class Handle:
    pointer: Any
    generation: int
    def __new__(
        cls,
        pointer: Any,
        parent: Handle = ...,
        *,
        destroy: Callable[[Any], None] = ...,
        rank: int = 0,
        writes: bool = False,
    ) -> Handle: ...
    def __enter__(self) -> Any: ...
    def __exit__(self, *error: object) -> None: ...

def before_fork() -> bool: ...
def after_fork_in_parent() -> None: ...
def after_fork_in_child() -> None: ...
