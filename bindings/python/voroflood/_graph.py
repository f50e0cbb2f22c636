"""Graphs: cells, edges and triangles, their edits, density, and layouts of sites."""

from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import (
    FLOAT,
    ID,
    POINT,
    Floats,
    Ids,
    Points,
    Records,
    at,
    dtype_of,
    floats,
    image,
    listed,
    packed,
)
from ._c import ffi, lib
from ._calls import Choices, check, expect, options, whole
from ._context import Context, handle_of
from ._diagram import Diagram, Warp
from ._flood import Flood
from ._frame import Frame, Rect, frame_around, sides_of
from ._object import Object, Rank, create

_LAYOUTS = Choices("kind", "vf_layout")


class Graph(Object):
    """The cells of a diagram clipped to its bounds, and the Delaunay triangles of its sites.

    It copies the diagram's sites and radii, and ignores its warp. Plain sites stand for
    `Diagram(sites)`. Tables are structured arrays, whose fields are named as in graph.h.
    """

    _frame: Frame
    _bounds: Rect

    def __init__(self, sites: Diagram | ArrayLike) -> None:
        super().__init__()
        source = sites if isinstance(sites, Diagram) else Diagram(sites)
        read = source._read
        self._context = source._context
        self._edits = 0  # Goes up before each edit, so that routes can catch up.

        def make(diagram: Any, made: Any) -> Any:
            self._frame, self._bounds = source._frame, source._bounds
            return lib.vf_graph_create(diagram, made)

        self._open(create("graph", make, read, rank=Rank.GRAPH, parent=self._context))

    def __len__(self) -> int:
        with self._read as graph:
            return _count_ids(graph)

    def diagram(self, warp: Warp | None = None) -> Diagram:
        """A new diagram of the sites and radii as they are now, under the same ids."""
        read, made = self._read, Diagram.__new__(Diagram)
        given = self._frame.world_rect(self._bounds)
        made._start(self._frame, self._bounds, given, warp, self._context)
        with made._write as diagram, read as graph:
            made._count = _count_ids(graph)
            check(lib.vf_diagram_set_sites_from_graph(diagram, graph))
        return made

    def __reduce__(self) -> tuple[Any, ...]:
        return Graph, (self.diagram(),)

    @property
    def sites(self) -> Points:
        """A copy of the sites, with NaN for an inactive one."""
        return self._frame.world(self._for_each_id(lib.vf_graph_sites, POINT))

    @property
    def radii(self) -> Floats:
        """A copy of the sites' weights."""
        return self._for_each_id(lib.vf_graph_radii, FLOAT)

    def _for_each_id(self, call: Any, dtype: np.dtype[Any]) -> Floats:
        with self._read as graph:
            values = np.empty(_count_ids(graph), dtype)
            check(call(graph, at(values)))
        return values

    def cells(self) -> tuple[Records, Points]:
        """Each id's `area`, `centroid`, `first_corner` and `corner_count`, and all the corners."""
        with self._read as graph:
            sizes = lib.vf_graph_capacities(graph)
            cells = np.empty(sizes.ids, dtype_of("vf_cell"))
            corners = listed(
                "vf_point", lib.vf_graph_cells, graph, at(cells), capacity=sizes.corners
            )
        return self._frame.world_records(cells), self._frame.world(corners)

    def edges(self) -> Records:
        """Each border: `site_a`, `site_b`, `start`, `end`, `site_distance` and `clearance`."""
        with self._read as graph:
            most = lib.vf_graph_capacities(graph).edges
            edges = listed("vf_edge", lib.vf_graph_edges, graph, capacity=most)
        return self._frame.world_records(edges)

    def triangles(self) -> Records:
        """Each triangle's `sites`, counter-clockwise, and its circle's `centre` and `radius`."""
        with self._read as graph:
            most = lib.vf_graph_capacities(graph).triangles
            triangles = listed("vf_triangle", lib.vf_graph_triangles, graph, capacity=most)
        return self._frame.world_records(triangles)

    def hull(self) -> Ids:
        """The sites on the convex hull, counter-clockwise."""
        with self._read as graph:
            return listed("uint32_t", lib.vf_graph_hull, graph)

    def adjacency(self) -> tuple[Floats, Ids, Ids]:
        """The distances between neighbours as (data, indices, indptr), for SciPy's csr_array."""
        with self._read as graph:
            sizes, count = lib.vf_graph_capacities(graph), ffi.new("size_t *")
            positions, starts = np.empty(sizes.ids, POINT), np.empty(sizes.ids + 1, ID)
            links = np.empty(sizes.links, dtype_of("vf_link"))
            arrays = sizes.ids, at(positions), at(starts), at(links), sizes.links
            check(lib.vf_graph_adjacency(graph, [arrays], count))
        return links["length"][: count[0]].copy(), links["to"][: count[0]].copy(), starts

    def neighbours(self, site: int) -> Ids:
        """The sites whose cells border on this one's, counter-clockwise."""
        with self._read as graph:
            return listed("vf_link", lib.vf_graph_neighbours, graph, whole("site", site))["to"]

    def polygon(self, site: int) -> Points:
        """The corners of one site's cell, counter-clockwise."""
        site, cell = whole("site", site), ffi.new("vf_cell *")
        with self._read as graph:
            return self._frame.world(listed("vf_point", lib.vf_graph_cell, graph, site, cell))

    def insert(self, point: ArrayLike, site: int | None = None) -> int:
        """Adds a site under an id that is not active, by default a new one, and gives that id."""
        given = ffi.new("uint32_t *", lib.VF_NO_REGION if site is None else whole("site", site))
        self._edit(lib.vf_graph_insert, self._frame.point("point", point), given)
        return int(given[0])

    def remove(self, site: int) -> None:
        """Makes a site inactive. No other id changes."""
        self._edit(lib.vf_graph_remove, whole("site", site))

    def move(self, site: int, point: ArrayLike) -> None:
        """Moves a site, at about the cost of its neighbours."""
        self._edit(lib.vf_graph_move, whole("site", site), self._frame.point("point", point))

    def set_radius(self, site: int, radius: float) -> None:
        """Changes a site's weight."""
        self._edit(lib.vf_graph_set_radius, whole("site", site), radius)

    def relax(self, steps: int = 1) -> None:
        """Lloyd relaxation: each step moves every site to its cell's centroid."""
        for _ in range(whole("steps", steps)):  # One call a step, so that Ctrl-C can stop it.
            self._edit(lib.vf_graph_relax, 1)

    def fit_radii(self, shares: ArrayLike = 1, population: ArrayLike | None = None) -> None:
        """Sets the radii so that each cell holds its share, to within 1%.

        Shares are of the bounds' area, or of a 2-D `population` that is spread over them.
        """
        people = ffi.NULL if population is None else [image("population", population, FLOAT)]
        with self._write as graph:
            self._edits += 1
            each = packed(floats("shares", shares, _count_ids(graph)), FLOAT)
            check(lib.vf_graph_fit_radii(graph, each, people))

    def _edit(self, call: Any, *arguments: Any) -> None:
        with self._write as graph:
            self._edits += 1
            check(call(graph, *arguments))

    def changes(self) -> Ids:
        """The sites whose cells the last edit may have changed. `relax` lists none."""
        with self._read as graph:
            return listed("uint32_t", lib.vf_graph_changes, graph)

    def densities(self) -> Floats:
        """For each id, the sites at its point over the area of their cell."""
        return self._for_each_id(lib.vf_graph_densities, FLOAT)

    def smallest_circles(self, count: int, *, within: Flood | None = None) -> Records:
        """The smallest Delaunay circles that share no site: `centre`, `radius` and `count`.

        Here and below, `within` keeps the centres to ground that a flood reaches.
        """
        return self._discs("smallest_circles", within, most=whole("count", count))

    def best_discs(self, radius: float, count: int = 1, *, within: Flood | None = None) -> Records:
        """The disc that covers the most sites, then the best for the sites left, and so on."""
        return self._discs("best_discs", within, radius, most=whole("count", count))

    def largest_empty_circle(self, *, within: Flood | None = None) -> tuple[Points, float]:
        """The point in the bounds that is farthest from every site, and that distance."""
        (disc,) = self._discs("largest_empty_circle", within)
        return disc["centre"], float(disc["radius"])

    def _discs(self, search: str, flood: Flood | None, *rest: float, most: int = -1) -> Records:
        def find(name: str, *worlds: Any) -> Records:
            call = getattr(lib, name)
            if most >= 0:
                capacity = min(most, _count_ids(worlds[0]))
                return listed("vf_disc", call, *worlds, *rest, capacity=capacity)
            disc = np.empty(1, dtype_of("vf_disc"))
            check(call(*worlds, at(disc)))
            return disc

        if flood is None:
            with self._read as graph:
                return self._frame.world_records(find(f"vf_graph_{search}", graph))
        reach, frame = expect("within", flood, Flood)._read, flood._frame
        is_alike = frame.origin == self._frame.origin
        moved = self if is_alike else Graph(self.diagram()._moved_to(frame))
        with moved._read as graph, reach as ground:
            return frame.world_records(find(f"vf_graph_{search}_in_flood", graph, ground))


def _count_ids(graph: Any) -> int:
    return int(lib.vf_graph_capacities(graph).ids)


def layout(
    count: int,
    bounds: ArrayLike,
    kind: Literal["random", "jitter", "poisson"] = "random",
    *,
    seed: int = 0,
    jitter: float = 1,
    relax_steps: int = 0,
    density: ArrayLike | None = None,
    context: Context | None = None,
) -> Points:
    """Places `count` sites in the bounds, the same on every machine.

    `density` is a 2-D array over the bounds, from min_y up: twice the value gets twice the sites.
    """
    frame = frame_around(sides_of("bounds", bounds))
    setup = options(
        lib.vf_layout_options_default(),
        bounds=frame.rect("bounds", bounds),
        layout=_LAYOUTS[kind],
        seed=seed,
        jitter=jitter,
        relax_steps=relax_steps,
        density=None if density is None else image("density", density, FLOAT),
    )
    sites = np.empty(whole("count", count, 0, lib.VF_MAX_SITES), POINT)
    with handle_of(context) as pointer:
        check(lib.vf_layout_sites(pointer, setup, at(sites), len(sites)))
    return frame.world(sites)
