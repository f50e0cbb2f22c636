"""What every world of routes shares: the query, the search and the answer."""

from typing import Any, Literal, NamedTuple, TypedDict, Unpack

from numpy.typing import ArrayLike

from ._arrays import ID, POINT, Ids, Points, copied, pairs, shaped
from ._c import ffi, lib
from ._calls import Choices, check, fill
from ._frame import Frame
from ._handle import Handle
from ._object import Object

_KINDS = Choices("kind", "vf_route_kind")
_OUTCOMES = Choices("outcome", "vf_outcome").words
_QUERY, _DEFAULT = ffi.typeof("vf_route_query *"), lib.vf_route_query_default()


class RouteOptions(TypedDict, total=False):
    """The members of route.h's vf_route_query.

    `clearance` is how far the route stays from sites or walls. `snap` moves an end that is blocked
    to the nearest point that fits, and `approach` goes as near as it can where there is no route.
    `caution` trades length against danger on a roadmap. A patrol is picked by `seed`, and is at
    most `stretch` times the shortest. `team` decides which of a map's links may be taken.
    """

    kind: Literal["shortest", "cells", "zoned", "leg", "safest", "patrol"]
    clearance: float
    snap: bool
    approach: bool
    caution: float
    stretch: float
    seed: int
    team: int


class Route(NamedTuple):
    """A route is true if it was found. If not, `outcome` says why, as "goal-blocked" does.

    A chain of cells has `regions`. One that takes a map's links has `links`: for each point, the
    link that leads to the next, or -1.
    """

    outcome: str
    points: Points
    length: float
    cost: float
    clearance: float
    regions: Ids | None
    links: Ids | None

    def __bool__(self) -> bool:
        return self.outcome == "found"


class World(Object):
    """Something to find routes through."""

    _frame: Frame

    def __init__(self) -> None:
        super().__init__()
        self._answer = ffi.new("vf_route *")

    def _search(self) -> Handle:
        """The vf_search, which locks the world for writing."""
        raise NotImplementedError

    def _catch_up(self) -> None:
        """Runs under the lock, before each search."""

    def route(self, start: ArrayLike, goal: ArrayLike, **options: Unpack[RouteOptions]) -> Route:
        """The route from one point to another. Keywords are `RouteOptions`."""
        search, query, route = self._search(), _query(options), self._answer
        setattr(query, "from", self._frame.point("start", start))
        query.to = self._frame.point("goal", goal)
        with search as pointer:
            self._catch_up()
            check(lib.vf_search_find(pointer, query, route))
            return self._copy(route)

    def routes(
        self, starts: ArrayLike, goals: ArrayLike, **options: Unpack[RouteOptions]
    ) -> list[Route]:
        """The route from each start to its goal, found on the context's threads."""
        search, query = self._search(), _query(options)
        firsts = self._frame.local("starts", starts)
        lasts = self._frame.local("goals", shaped("goals", pairs("goals", goals), firsts.shape))
        count = len(firsts)
        queries, routes = ffi.new("vf_route_query[]", count), ffi.new("vf_route[]", count)
        for i, (first, last) in enumerate(zip(firsts.tolist(), lasts.tolist(), strict=True)):
            setattr(query, "from", first)
            query.to = last
            queries[i] = query[0]
        with search as pointer:
            self._catch_up()
            check(lib.vf_search_find_all(pointer, queries, count, routes))
            if count and routes[0].outcome == lib.VF_OUTCOME_BAD_QUERY:  # All share their options.
                check(lib.vf_search_find(pointer, queries, routes))
            return [self._copy(route) for route in routes]

    def _copy(self, route: Any) -> Route:
        count, regions, links = route.count, route.regions, route.links
        return Route(
            _OUTCOMES[route.outcome],
            self._frame.world(copied(route.points, count, POINT)),
            route.length,
            route.cost,
            route.clearance,
            copied(regions, count, ID) if regions else None,
            copied(links, count, ID) if links else None,
        )


def _query(options: Any) -> Any:
    if "kind" in options:
        options["kind"] = _KINDS[options["kind"]]
    return fill(ffi.new(_QUERY, _DEFAULT), options)
