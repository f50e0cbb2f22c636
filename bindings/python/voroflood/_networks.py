"""The worlds of routes that are made from a graph."""

from collections.abc import Callable
from typing import Any

from numpy.typing import ArrayLike

from ._arrays import FLOAT, floats, packed
from ._c import lib
from ._calls import check, expect, options, whole
from ._graph import Graph
from ._handle import Handle
from ._object import create
from ._routes import World


class _GraphWorld(World):
    """Follows the edits of its graph. Its handle is that of its search, which keeps the rest."""

    def _build(self, kind: str, graph: Graph, maker: Callable[..., int]) -> None:
        read = graph._read
        self._frame, self._graph, self._edits = graph._frame, graph, graph._edits
        self._update = getattr(lib, f"vf_{kind}_update")
        world = create(kind, maker, read)
        self._pointer = world.pointer
        self._open(create("search", getattr(lib, f"vf_{kind}_create_search"), world))

    def _search(self) -> Handle:
        return self._write

    def _catch_up(self) -> None:
        if self._edits != self._graph._edits:
            check(self._update(self._pointer))
            self._edits = self._graph._edits


class Roadmap(_GraphWorld):
    """Routes that keep away from a graph's sites: "shortest", "safest" or "patrol".

    One roadmap serves every clearance, and follows the graph's edits.
    """

    def __init__(self, graph: Graph) -> None:
        super().__init__()
        self._build("roadmap", expect("graph", graph, Graph), lib.vf_roadmap_create)


class Network(_GraphWorld):
    """Routes from region to region of a graph, whose edits it follows.

    A step costs its length times the mean of the two regions' `costs`, and an infinite cost blocks
    a region. With a `zone_size` of about 16 regions, it also has "zoned" routes and "leg"s.
    """

    def __init__(self, graph: Graph, costs: ArrayLike = 1, *, zone_size: float = 0) -> None:
        super().__init__()

        def make(pointer: Any, made: Any) -> Any:
            each = packed(floats("costs", costs, lib.vf_graph_capacities(pointer).ids), FLOAT)
            setup = options(lib.vf_network_options_default(), costs=each, zone_size=zone_size)
            return lib.vf_network_create(pointer, setup, made)

        self._build("network", expect("graph", graph, Graph), make)

    def set_cost(self, region: int, cost: float) -> None:
        """Changes one region's cost."""
        with self._write:
            self._catch_up()
            check(lib.vf_network_set_cost(self._pointer, whole("region", region), cost))
