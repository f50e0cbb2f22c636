"""Recording a program's frames, reading them back, and comparing two runs."""

import os
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np

from ._arrays import FLOAT, ID, POINT, Array, at, copied
from ._c import ffi, lib
from ._calls import Choices, check, expect, options, text, whole
from ._context import Context, handle_of
from ._handle import Handle
from ._object import Object, Rank, create

_NAMES = Choices("kind", "vf_name_kind")
_CALLS = Choices("kind", "vf_call_kind").words
_BACKENDS = Choices("backend", "vf_backend").words
_DIFFERENCES = {lib.VF_CALLS_DIFFER: "calls", lib.VF_INPUTS_DIFFER: "inputs"}

# A comparison changes two recordings, so they all share a lock.
_ONE_AT_A_TIME = Handle(None, rank=Rank.RECORDINGS, writes=True)


class Recorder(Context):
    """A context that keeps the latest frames of its objects' calls, in `capacity` bytes.

    voroflood-viewer plays what it saves, and `Recording` reads it. Other keywords are a Context's.
    """

    def __init__(self, capacity: int = 64 << 20, **context: Any) -> None:
        Object.__init__(self)
        self._capacity, self._cursor = whole("capacity", capacity, 1, 2**61), ffi.new("uint64_t *")
        setup = options(lib.vf_recorder_options_default(), capacity=capacity)
        # The recorder outlives every object of the context, so no call is under way as it ends.
        plain = Context(**context)._read
        recorder = create("recorder", lib.vf_recorder_create, plain, setup)
        self._recorder = recorder.pointer
        self._open(Handle(plain.pointer, recorder, rank=Rank.CONSTANT))

    def end_frame(self, number: int) -> None:
        """Makes a frame of the calls since the last. Its number must be greater than that one's."""
        with self._read:
            check(lib.vf_recorder_end_frame(self._recorder, whole("number", number, 0, 2**64 - 1)))

    def set_name(self, kind: Literal["agent", "site", "team"], id: int, name: str) -> None:
        """Gives a name for the viewer to show, from this frame on."""
        arguments = _NAMES[kind], whole("id", id), expect("name", name, str).encode()
        with self._read:
            check(lib.vf_recorder_set_name(self._recorder, *arguments))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the frames that it holds to a file."""
        Path(path).write_bytes(self._written(ffi.NULL))

    def take(self) -> bytes:
        """The next bytes of one long recording: the frames that it holds and has not given."""
        return self._written(self._cursor)

    def _written(self, cursor: Any) -> bytes:
        with self._write:
            memory = np.empty(2 * self._capacity, np.uint8)  # Only what is written gets pages.
            buffer = ffi.new("buffer *", (at(memory), len(memory)))
            writer = ffi.addressof(lib, "append_to_buffer"), buffer
            check(lib.vf_recorder_write(self._recorder, [writer], cursor))
        return memory[: buffer.size].tobytes()


class Call(NamedTuple):
    """A recorded call, such as "locate" or "step-crowd", with `size` agents, sites or routes.

    `arrays` has those that it had of agents, regions, distances, borders, costs and directions, or
    of a crowd's positions, velocities and goals, and where the step `moved` them.
    """

    kind: str
    backend: str
    seconds: float
    size: int
    arrays: dict[str, Array]


class Difference(NamedTuple):
    """Where two recordings first part: in their "calls", in their "inputs" or in their "answers".

    `frame` is that frame's number. `subject` and `id` are such as "agent" and 7, or "" and -1.
    """

    kind: str
    frame: int
    call: str
    subject: str
    id: int
    field: str
    values: tuple[str, str]


class Recording(Object):
    """Reads a recording or a capture, from a file or from bytes."""

    def __init__(self, source: str | os.PathLike[str] | bytes) -> None:
        super().__init__()
        data = source if isinstance(source, bytes) else Path(source).read_bytes()
        handle = create("recording", lib.vf_recording_create, handle_of(None), rank=Rank.CONSTANT)
        with handle as recording:
            check(lib.vf_recording_append(recording, data, len(data)))
            count = lib.vf_recording_frame_count(recording)
            numbers = [lib.vf_recording_frame(recording, i).number for i in range(count)]
        self._indexes = {number: index for index, number in enumerate(numbers)}
        self._open(handle)

    @property
    def frames(self) -> list[int]:
        """The frames' numbers."""
        return list(self._indexes)

    def calls(self, frame: int) -> list[Call]:
        """The calls of the frame with this number."""
        with _ONE_AT_A_TIME, self._read as recording:
            if frame not in self._indexes:
                raise ValueError(f"the recording has no frame {frame}")
            index = self._indexes[frame]
            count = lib.vf_recording_frame(recording, index).call_count
            return [_copy(lib.vf_recording_call(recording, index, i)) for i in range(count)]

    def compare(self, other: "Recording") -> Difference | None:
        """The first difference in the frames that both have, as `voroflood diff` finds it."""
        found, theirs = ffi.new("vf_difference *"), expect("other", other, Recording)._read
        with _ONE_AT_A_TIME, self._read as recording:
            check(lib.vf_recording_compare(recording, theirs.pointer, found))
            if not found.frames_compared:
                raise ValueError("the recordings have no frame in common")
            if found.kind == lib.VF_NO_DIFFERENCE:
                return None
            return Difference(
                _DIFFERENCES.get(found.kind, "answers"),
                lib.vf_recording_frame(recording, found.a.frame).number,
                _CALLS[found.call],
                text(found.subject),
                -1 if found.index == lib.VF_NO_REGION else found.index,
                text(found.field),
                (text(found.a.value), text(found.b.value)),
            )


def _copy(call: Any) -> Call:
    exchange, crowd, k = call.exchange, call.crowd, call.exchange.k
    ranks = (k,) if k else ()
    held = {
        "agents": (exchange.query.agents.xy, POINT),
        "regions": (exchange.answers.regions or call.flow.regions, np.dtype((ID, ranks))),
        "distances": (exchange.answers.distances, np.dtype((FLOAT, ranks))),
        "borders": (exchange.answers.borders, FLOAT),
        "costs": (call.flow.costs, FLOAT),
        "directions": (call.flow.directions, POINT),
        "positions": (crowd.positions.first, POINT),
        "velocities": (crowd.velocities.first, POINT),
        "goals": (crowd.goals.first, POINT),
        "moved": (call.moved, POINT),
    }
    arrays = {
        name: copied(first, call.count, each) for name, (first, each) in held.items() if first
    }
    return Call(_CALLS[call.kind], _BACKENDS[call.backend], call.seconds, call.count, arrays)
