"""Where work runs."""

import os
from functools import cache
from typing import Literal, NamedTuple

from ._c import ffi, lib
from ._calls import Choices, check, expect, options, text
from ._handle import Handle
from ._object import Object, Rank

_BACKENDS = Choices("backend", "vf_backend")

# The processes that may have loaded an OpenCL driver, whose threads a forked child lacks.
_driver_processes: set[int] = set()


class Backend(NamedTuple):
    """Where a context's work runs now: "cpu" or "opencl", on what, and why."""

    kind: str
    name: str
    threads: int
    reason: str


class Context(Object):
    """Threads, and perhaps an OpenCL device. Every back end gives the same bytes.

    Objects that are given no context share one with the defaults. "auto" takes the faster of the
    CPU and a GPU for each call. `threads` of 0 is one per core. `device` is a device's number or
    part of its name, and `cache_folder` keeps built kernels from one run to the next.
    """

    def __init__(
        self,
        backend: Literal["auto", "cpu", "opencl"] = "auto",
        *,
        threads: int = 0,
        device: int | str | None = None,
        cache_folder: str | os.PathLike[str] | None = None,
    ) -> None:
        super().__init__()
        kind = _BACKENDS[backend]
        if _driver_processes - {os.getpid()}:
            if backend == "opencl" or device is not None:
                raise RuntimeError('OpenCL cannot be used after a fork: start workers by "spawn"')
            kind = lib.VF_BACKEND_CPU
        elif backend != "cpu":
            _driver_processes.add(os.getpid())

        setup = options(
            lib.vf_context_options_default(),
            backend=kind,
            threads=threads,
            device=None if device is None else ffi.new("char[]", str(device).encode()),
            cache_folder=ffi.new("char[]", os.fsencode(cache_folder)) if cache_folder else None,
        )
        made = ffi.new("vf_context **")
        check(lib.vf_context_create(setup, made))
        self._open(Handle(made[0], destroy=lib.vf_context_destroy, rank=Rank.CONSTANT))

    @property
    def backend(self) -> Backend:
        """Under "auto" this changes once a GPU is ready, and if it is lost."""
        with self._read as context:
            info = lib.vf_context_backend(context)
            kind = _BACKENDS.words[info.backend]
            return Backend(kind, text(info.name), info.threads, text(info.reason))

    def prepare(self) -> None:
        """Waits until all kernels are built, so that no later call compiles anything."""
        with self._read as context:
            check(lib.vf_context_prepare(context, lib.VF_ALL_KERNELS))


@cache
def _shared() -> Context:
    return Context()


def handle_of(context: Context | None) -> Handle:
    return (_shared() if context is None else expect("context", context, Context))._read
