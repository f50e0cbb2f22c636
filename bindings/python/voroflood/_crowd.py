"""Crowds: the step, and formations."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import (
    FLOAT,
    ID,
    Array,
    at,
    floats,
    integers,
    numbers,
    packed,
    pairs,
    shaped,
    strided,
)
from ._c import ffi, lib
from ._calls import Choices, check, expect, options
from ._context import Context, handle_of
from ._flood import Flood
from ._frame import COARSE, Frame, choose_frame
from ._handle import Handle
from ._map import Map
from ._object import Object, Rank

_SHAPES = Choices("shape", "vf_formation_shape")


class _Column:
    """One of a crowd's arrays, which its vf_crowd points into."""

    def __init__(self, kind: Literal["places", "vectors", "floats", "integers"]) -> None:
        self.kind = kind

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, crowd: "Crowd", owner: type) -> Array:
        if crowd is None:
            return self
        if self.name not in crowd._arrays:
            raise AttributeError(f"the crowd has no {self.name}")
        array = crowd._arrays[self.name].view()
        if self.kind == "places" and crowd._frame.is_moved:
            array = crowd._frame.world(array)
            array.flags.writeable = False  # Writing to a copy would do nothing.
        return array

    def __set__(self, crowd: "Crowd", value: ArrayLike) -> None:
        write, name, count = crowd._write, self.name, crowd._count
        if self.kind == "floats":
            array = strided(floats(name, value, count), FLOAT)
        elif self.kind == "integers":
            array = integers(name, value, count)
            array = strided(array, array.dtype.newbyteorder("="))
        else:
            array = _vectors(name, value, count)
        with write:
            crowd._struct = None
            if self.kind in ("places", "vectors"):
                array = crowd._own_vectors(name, array)
            crowd._arrays[name] = array if array.flags.writeable else array.copy()


class _Ground(NamedTuple):
    """A crowd's map and floods."""

    read: AbstractContextManager[Any] = nullcontext(ffi.NULL)
    write: Handle | None = None
    size: tuple[int, int] = (0, 0)
    floods: tuple[Handle, ...] = ()


class Crowd(Object):
    """Discs that walk without touching each other or a wall of the `map`.

    An agent goes by its flood if it has one, or else by its `wanted` velocity unless that is 0, or
    else to its goal. `flood_ids` index `floods`, and -1 is none. `speeds` are top speeds. Others
    walk through an agent that is not `active`, and round one that is `holding`.

    Each array is an attribute, which may be written to or replaced between steps. One value stands
    for all agents. Writable float32 arrays are used in place, so steps move the caller's own.
    """

    positions = _Column("places")
    goals = _Column("places")
    velocities = _Column("vectors")
    wanted = _Column("vectors")
    radii = _Column("floats")
    speeds = _Column("floats")
    active = _Column("integers")
    holding = _Column("integers")
    flood_ids = _Column("integers")

    def __init__(
        self,
        positions: ArrayLike,
        *,
        goals: ArrayLike | None = None,
        velocities: ArrayLike = (0, 0),
        wanted: ArrayLike = (0, 0),
        radii: ArrayLike = 0.5,
        speeds: ArrayLike = 1,
        active: ArrayLike = True,
        holding: ArrayLike = False,
        map: Map | None = None,
        floods: Iterable[Flood] = (),
        flood_ids: ArrayLike = 0,
        context: Context | None = None,
    ) -> None:
        super().__init__()
        positions = pairs("positions", positions)
        #: The seconds that have been stepped. Agents that are stuck at a door take turns by it.
        self.time = 0.0
        self._arrays: dict[str, Array] = {}
        self._count = len(positions)
        self._struct: Any = None
        followed = tuple(expect("a flood", flood, Flood)._read for flood in floods)
        if map is None:
            self._ground, home = _Ground(floods=followed), handle_of(context)
            self._frame = _frame_in_the_open(positions, goals, active)
        else:
            self._ground = _Ground(expect("map", map, Map)._read, map._write, map._size, followed)
            self._frame, home = map._frame, map._context if context is None else handle_of(context)
        self._open(Handle(home.pointer, home, rank=Rank.CROWD))
        self.positions, self.velocities, self.wanted = positions, velocities, wanted
        self.radii, self.speeds = radii, speeds
        self.active, self.holding, self.flood_ids = active, holding, flood_ids
        if goals is not None:
            self.goals = goals

    def __len__(self) -> int:
        return self._count

    def _own_vectors(self, name: str, given: Array) -> Array:
        """The array to keep for some points or vectors. The caller holds the lock."""
        if name == "positions" and name in self._arrays and self._ground.write is None:
            self._follow(given)
        array = (self._frame if name in ("positions", "goals") else Frame()).local(name, given)
        # After `crowd.goals = crowd.positions`, a write to the one must not change the other.
        others = (other for key, other in self._arrays.items() if key != name and other.ndim == 2)
        return array.copy() if any(np.shares_memory(array, other) for other in others) else array

    def _follow(self, positions: Array) -> None:
        """Moves the origin, if new positions would lose digits under the old one."""
        active, old = self._arrays["active"], self._frame
        if max(map(abs, _frame_in_the_open(old.shifted(positions), None, active).origin)) >= COARSE:
            self._frame = _frame_in_the_open(positions, None, active)
            if "goals" in self._arrays:
                self._arrays["goals"] = self._frame.local("goals", old.world(self._arrays["goals"]))

    def _describe(self, ground: Any, arrays: dict[str, Array]) -> Any:
        """A vf_crowd that points into these arrays."""
        floods = ffi.new("vf_flood *[]", [flood.pointer for flood in self._ground.floods])
        columns = {name: _column_in(array) for name, array in arrays.items()}
        blank = ffi.new("vf_crowd *", {"count": self._count, "flood_count": len(floods)})
        return options(blank[0], map=ground, floods=floods, **columns)

    def _snapshot(self) -> dict[str, Array]:
        return {name: array.copy() for name, array in self._arrays.items()}

    def step(self, seconds: float) -> None:
        """Moves every agent on by one tick. Those that were apart stay apart, for any time step."""
        with self._write as context, self._ground.read as ground:
            if self._struct is None:
                self._struct = self._describe(ground, self._arrays)
            check(lib.vf_crowd_step(context, self._struct, self.time, seconds))
            self.time += float(seconds)

    def form_up(
        self,
        goal: ArrayLike,
        shape: Literal["blob", "line", "box"] = "blob",
        *,
        selection: ArrayLike | None = None,
        facing: ArrayLike = (0, 0),
        gap: float = 0.5,
        team: int = 0,
    ) -> None:
        """Writes to `goals` a place in a formation for each agent, or for the ids in `selection`.

        It faces the way that they come, unless `facing` is a vector. `gap` is the least room
        between two agents over their mean radius.
        """
        order = options(
            lib.vf_formation_options_default(),
            goal=self._frame.point("goal", goal),
            shape=_SHAPES[shape],
            facing=Frame().point("facing", facing),
            gap=gap,
            team=team,
        )
        with self._write as context:
            ids = np.arange(self._count)
            if selection is not None:
                ids = numbers("selection", selection, "iu").flatten()
                for index in np.flatnonzero((ids < 0) | (ids >= self._count))[:1]:
                    raise ValueError(f"selection[{index}] is {ids[index]}, which is no agent's id")
            if "goals" not in self._arrays:
                self._struct, self._arrays["goals"] = None, self._arrays["positions"].copy()
            with self._ground.read as ground:
                crowd = self._describe(ground, self._snapshot() | {"goals": self._arrays["goals"]})
                check(lib.vf_crowd_form_up(context, crowd, packed(ids, ID), len(ids), order))

    def avoid_queues(self, own_costs: ArrayLike | None = None) -> None:
        """Makes the map dearer where the floods' followers wait, so that others go round.

        The rest goes back towards `own_costs`, or 1. Call it about once in ten radii of walking.
        """
        with self._write:
            if self._ground.write is None:
                raise ValueError("a crowd with no map has no queues to avoid")
            costs = ffi.NULL
            if own_costs is not None:
                shape = self._ground.size[::-1]
                costs = packed(shaped("own_costs", numbers("own_costs", own_costs), shape), FLOAT)
            with self._ground.write as ground:
                check(lib.vf_crowd_avoid_queues(self._describe(ground, self._snapshot()), costs))


def _column_in(array: Array) -> dict[str, Any]:
    column = {"first": at(array[:1]), "stride": array.strides[0]}
    return column if array.dtype == FLOAT else column | {"size": array.itemsize}


def _frame_in_the_open(positions: Array, goals: ArrayLike | None, active: ArrayLike) -> Frame:
    """The starts and the goals choose it as sites do. Floats are to be moved in place."""
    if positions.dtype == FLOAT:
        return Frame()
    ends = [positions] if goals is None else [positions, _vectors("goals", goals, len(positions))]
    living = integers("active", active, len(positions)) != 0
    points = np.concatenate([each[living] if living.any() else each for each in ends])
    return choose_frame(points[np.isfinite(points).all(axis=1)])[0]


def _vectors(name: str, value: ArrayLike, count: int) -> Array:
    array = None if hasattr(value, "columns") else numbers(name, value, "fiuV")
    if array is None or array.shape != (2,) or array.dtype.kind == "V":
        array = pairs(name, value)
    return shaped(name, array, (count, 2))
