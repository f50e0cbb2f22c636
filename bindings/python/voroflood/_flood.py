"""Floods: territories round walls, and flow fields."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import FLOAT, ID, POINT, Floats, Ids, Window, at, dtype_of, numbers, shaped, window_in
from ._c import ffi, lib
from ._calls import check, expect, options, whole
from ._frame import Frame
from ._map import Map
from ._object import Object, create


class FloodFields(NamedTuple):
    """For each agent or cell: the site that reaches it cheapest, at what cost, the unit vector to
    walk along, and the link to take. Out of reach they are -1, infinite, (0, 0) and -1.
    """

    regions: Ids
    costs: Floats
    directions: Floats
    links: Ids


class Flood(Object):
    """Spreads from (N, 2) sites over a map, for units of one radius and team.

    It follows the map's edits. Cells that would cost more than `reach` are out of reach. A site
    with a size (width, height) is a rectangle from its point up, and its head start is taken off
    all its costs.
    """

    def __init__(
        self,
        map: Map,
        sites: ArrayLike,
        *,
        sizes: ArrayLike = (0, 0),
        head_starts: ArrayLike = 0,
        radius: float = 0,
        team: int = 0,
        reach: float = math.inf,
    ) -> None:
        super().__init__()
        ground = expect("map", map, Map)._write
        self._frame, self._size = map._frame, map._size
        setup = options(lib.vf_flood_options_default(), radius=radius, team=team, reach=reach)
        self._open(create("flood", lib.vf_flood_create, ground, setup))
        self.set_sites(sites, sizes=sizes, head_starts=head_starts)

    def set_sites(
        self, sites: ArrayLike, *, sizes: ArrayLike = (0, 0), head_starts: ArrayLike = 0
    ) -> None:
        """Replaces the sites, and floods the whole map again."""
        points = self._frame.local("sites", sites)
        table = np.empty(len(points), dtype_of("vf_flood_site"))
        table["position"] = points
        table["size"] = shaped("sizes", numbers("sizes", sizes), points.shape)
        table["head_start"] = shaped(
            "head_starts", numbers("head_starts", head_starts), table.shape
        )
        with self._write as flood:
            check(lib.vf_flood_set_sites(flood, at(table), len(table)))

    def insert(
        self,
        point: ArrayLike,
        site: int | None = None,
        *,
        size: tuple[float, float] = (0, 0),
        head_start: float = 0,
    ) -> int:
        """Adds a site under an id that is not active, by default a new one, and gives that id."""
        given = ffi.new("uint32_t *", lib.VF_NO_REGION if site is None else whole("site", site))
        added = self._frame.point("point", point), Frame().point("size", size), head_start
        with self._write as flood:
            check(lib.vf_flood_insert(flood, [added], given))
        return int(given[0])

    def remove(self, site: int) -> None:
        """Makes a site inactive, and gives its cells to the others."""
        with self._write as flood:
            check(lib.vf_flood_remove(flood, whole("site", site)))

    def locate(self, agents: ArrayLike) -> FloodFields:
        """The fields where each of (M, 2) agents stands. Directions slide along walls."""
        points = self._frame.points("agents", agents)
        fields = _new_fields(points[1])
        with self._read as flood:
            check(lib.vf_flood_locate(flood, points, [[*map(at, fields)]]))
        return fields

    def read(self, window: Window | None = None) -> FloodFields:
        """The fields of every cell, or of a window (column, row, width, height)."""
        with self._read as flood:
            window = window_in(*self._size, window)
            fields = _new_fields((window[3], window[2]))
            check(lib.vf_flood_read(flood, [window], [[*map(at, fields)]]))
        return fields


def _new_fields(shape: int | tuple[int, int]) -> FloodFields:
    empty = np.empty
    return FloodFields(empty(shape, ID), empty(shape, FLOAT), empty(shape, POINT), empty(shape, ID))
