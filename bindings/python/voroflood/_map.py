"""Maps: walls, costs, obstacles, links and sight."""

import math
from collections.abc import Iterable
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import FLOAT, ID, POINT, Floats, Ids, Points, at, image
from ._c import ffi, lib
from ._calls import check, expect, fill, options, whole
from ._context import Context, handle_of
from ._diagram import Agents, Diagram, Filters, team_set
from ._frame import Frame, frame_around
from ._handle import Handle
from ._object import Rank, create
from ._routes import World

_BOOL = np.dtype(np.bool_)


class Map(World):
    """Square cells for routes, floods, sight and crowds, which all see each edit.

    `walls` and `costs` are 2-D arrays, of which either may be left out. A cost is from 1/64 to
    4096, or infinite for a wall. Element [j, i] is the cell from `origin + (i, j) * cell_size` up.
    All that lies outside is wall. Areas are (min_x, min_y, max_x, max_y) in world units.
    """

    _router: Handle | None = None  # The first route makes it.

    def __init__(
        self,
        walls: ArrayLike | None = None,
        *,
        costs: ArrayLike | None = None,
        origin: ArrayLike = (0, 0),
        cell_size: float = 1,
        context: Context | None = None,
    ) -> None:
        super().__init__()
        layers = {"walls": (walls, _BOOL), "costs": (costs, FLOAT)}
        given = {
            name: image(name, a, dtype) for name, (a, dtype) in layers.items() if a is not None
        }
        sizes = {layer[1:] for layer in given.values()}
        if len(sizes) != 1:
            raise ValueError("a Map needs walls, or costs, or both in the same shape")
        if not cell_size > 0:
            raise ValueError(f"cell_size is {cell_size}, but must be above 0")
        width, height = self._size = sizes.pop()
        x, y = Frame().point("origin", origin)
        self._frame = frame_around((x, y, x + width * cell_size, y + height * cell_size))
        self._context = handle_of(context)
        setup = options(
            lib.vf_map_options_default(),
            width=width,
            height=height,
            origin=self._frame.point("origin", origin),
            cell_size=cell_size,
            **{name: layer[0] for name, layer in given.items()},
        )
        self._open(create("map", lib.vf_map_create, self._context, setup, rank=Rank.MAP))

    def close(self) -> None:
        super().close()
        self._router = None

    def _search(self) -> Handle:
        write = self._write
        if router := self._router:
            return router
        search = create("search", lib.vf_map_create_search, write)
        self._router = router = Handle(search.pointer, search, writes=True)
        return router

    @property
    def costs(self) -> Floats:
        """A copy of the cells' costs, which are infinite for walls and under obstacles."""
        with self._read as ground:
            costs = np.empty(self._size[::-1], FLOAT)
            check(lib.vf_map_read(ground, ffi.NULL, at(costs)))
        return costs

    def place_obstacle(self, id: int, area: ArrayLike) -> None:
        """Puts an obstacle with an id of the caller's on an area, or moves it there."""
        self._edit(kind=lib.VF_PLACE_OBSTACLE, id=id, area=self._frame.rect("area", area))

    def remove_obstacle(self, id: int) -> None:
        """Gives back the ground under an obstacle."""
        self._edit(kind=lib.VF_REMOVE_OBSTACLE, id=id)

    def place_link(
        self,
        id: int,
        start: ArrayLike,
        end: ArrayLike,
        *,
        cost: float | None = None,
        max_radius: float = math.inf,
        teams: Iterable[int] | None = None,
        one_way: bool = False,
    ) -> None:
        """Adds or replaces a teleporter, a bridge or a gate. By default it costs its length."""
        point = self._frame.point
        link = options(
            lib.vf_map_link_between(point("start", start), point("end", end)),
            cost=cost,
            max_radius=max_radius,
            teams=None if teams is None else team_set(teams),
            is_one_way=bool(one_way),
        )
        self._edit(kind=lib.VF_PLACE_LINK, id=whole("id", id, 0, 2**31 - 1), link=link[0])

    def remove_link(self, id: int) -> None:
        """Takes a link away."""
        self._edit(kind=lib.VF_REMOVE_LINK, id=id)

    def fill(self, area: ArrayLike, cost: float) -> None:
        """Gives one cost to the ground of an area. A finite cost opens a wall."""
        self._edit(kind=lib.VF_FILL_GROUND, area=self._frame.rect("area", area), cost=cost)

    def set_costs(self, costs: ArrayLike, column: int = 0, row: int = 0) -> None:
        """Gives a 2-D array of costs to the ground, from a first column and row."""
        values, width, height = image("costs", costs, FLOAT)
        self._edit(kind=lib.VF_SET_GROUND, cells=(column, row, width, height), costs=values)

    def _edit(self, **members: Any) -> None:
        edit = fill(ffi.new("vf_edit *"), members)
        with self._write as ground:
            check(lib.vf_map_edit(ground, edit, 1))

    def clearance_at(self, point: ArrayLike) -> float:
        """The distance from a point to the nearest wall, or -1 inside one."""
        with self._read as ground:
            return float(lib.vf_map_clearance_at(ground, self._frame.point("point", point)))

    def is_clear(self, points: ArrayLike, clearance: float = 0) -> bool:
        """Whether a line through these points, such as an old route, keeps its clearance."""
        with self._read as ground:
            return bool(
                lib.vf_map_is_clear(ground, self._frame.snapshot("points", points), clearance)
            )

    def cast(
        self, starts: ArrayLike, ends: ArrayLike, radius: float = 0
    ) -> tuple[NDArray[np.bool_], Points]:
        """Sweeps a disc from each start to its end: whether it gets there, and where it stops."""
        firsts, lasts = self._frame.points("starts", starts), self._frame.points("ends", ends)
        clear, stops = np.empty(firsts[1], _BOOL), np.empty(firsts[1], POINT)
        with self._read as ground:
            check(lib.vf_map_cast(ground, firsts, lasts, radius, [(at(clear), at(stops))]))
        return clear, self._frame.world(stops)

    def nearest_in_sight(
        self, diagram: Diagram, agents: Agents, k: int = 1, **filters: Unpack[Filters]
    ) -> tuple[Floats, Ids]:
        """As `Diagram.nearest`, for the sites that no wall hides. A `reach` makes it quick."""
        k = whole("k", k, 1, lib.VF_MAX_NEAREST)
        read = self._read
        diagram = expect("diagram", diagram, Diagram)._moved_to(self._frame)
        with diagram._read as sites, read as ground:
            query, count = diagram._query(agents, filters, is_read_twice=True)
            distances, ids = np.empty((count, k), FLOAT), np.empty((count, k), ID)
            check(lib.vf_map_nearest_in_sight(ground, sites, query, k, at(ids), at(distances)))
        return distances, ids
