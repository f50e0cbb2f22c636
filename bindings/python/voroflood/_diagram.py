"""Diagrams: the nearest site, nearby queries and rasters."""

import math
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, TypeAlias, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import (
    FLOAT,
    ID,
    POINT,
    Array,
    Floats,
    Ids,
    Points,
    Window,
    at,
    column,
    copied,
    float_column,
    integers,
    listed,
    outputs,
    pairs,
    window_in,
)
from ._c import ffi, lib
from ._calls import Choices, check, expect, options, whole
from ._context import Context, handle_of
from ._frame import Frame, Rect, choose_frame, has_left, rounded, sides_of
from ._handle import Handle
from ._object import Object, Rank, create

Agents: TypeAlias = ArrayLike | Literal["others", "friends", "enemies"]
Field: TypeAlias = Literal["regions", "distances", "borders"]

_RELATIONS = Choices("agents", "vf_relation", but=("unrelated",))
_ROSTER = {"teams": column, "active": column, "radii": float_column, "sizes": float_column}
_METHODS = Choices("method", "vf_raster_method")
_USUAL_FINDS = 8  # Room for this many sites an agent spares most queries a second search.


class Warp(NamedTuple):
    """Noise that bends the borders: a point moves by at most `amplitude` along each axis."""

    amplitude: float
    wavelength: float = 64
    octaves: int = 3
    seed: int = 0


class Roster(TypedDict, total=False):
    """One value a site, or one for all.

    `teams` are from 0 to 31. A site that is not `active` keeps its id, and nothing sees it. With
    `radii` a site owns the points where distance² - radius² is least. `sizes` are the radii of
    bodies, to whose rims nearby queries measure.
    """

    teams: ArrayLike | None
    active: ArrayLike | None
    radii: ArrayLike | None
    sizes: ArrayLike | None


class Filters(TypedDict, total=False):
    """Which sites a nearby query may find.

    `reach` is the greatest distance, for all agents or for each. `teams` lists the teams that all
    accept, and `agent_teams` has the bit `1 << team` for those that each does. `skips` names a site
    that each passes over, or -1.
    """

    reach: ArrayLike
    teams: Iterable[int]
    agent_teams: ArrayLike
    skips: ArrayLike


class Diagram(Object):
    """The Voronoi diagram of (N, 2) sites. A region's id is its site's index, and -1 is none.

    Nearest means exactly nearest on 32-bit floats, and the lowest id wins a tie. `bounds` are
    (min_x, min_y, max_x, max_y), by default the sites' box with a margin. They frame rasters and
    clip cells; sites and agents outside them still count. Other keywords are a `Roster`.
    """

    def __init__(
        self,
        sites: ArrayLike,
        *,
        bounds: ArrayLike | None = None,
        warp: Warp | None = None,
        context: Context | None = None,
        **roster: Unpack[Roster],
    ) -> None:
        sites = pairs("sites", sites)
        given = None if bounds is None else sides_of("bounds", bounds)
        self._start(*choose_frame(_active(sites, roster), given), given, warp, handle_of(context))
        self._fill(self._frame.shifted(sites), roster)

    def _start(
        self, frame: Frame, bounds: Rect, given: Rect | None, warp: Warp | None, context: Handle
    ) -> None:
        super().__init__()
        self._given_bounds, self._context = given, context
        self._frame, self._bounds, self._count = frame, bounds, 0  # These are under the lock.
        self._warp = None if warp is None else expect("warp", warp, Warp)
        setup = options(lib.vf_diagram_options_default(), bounds=bounds, warp=warp)
        self._open(create("diagram", lib.vf_diagram_create, context, setup, rank=Rank.DIAGRAM))

    def __len__(self) -> int:
        with self._read:
            return self._site_count()

    def _site_count(self) -> int:
        """The caller holds the lock."""
        if self._count < 0:
            raise ValueError("setting the sites was interrupted: set them again")
        return self._count

    @property
    def bounds(self) -> Rect:
        """(min_x, min_y, max_x, max_y), as they were rounded."""
        with self._read:
            return self._frame.world_rect(self._bounds)

    @property
    def sites(self) -> Points:
        """A copy of the sites, as they were rounded."""
        state = self.__getstate__()
        return Frame(*state["origin"]).world(state["sites"])

    def set_sites(self, sites: ArrayLike, **roster: Unpack[Roster]) -> None:
        """Replaces the sites and the whole roster, cheaply enough to do every frame.

        The bounds stay, except that default bounds follow doubles that have gone so far that the
        origin must move. If this fails, nothing changes.
        """
        sites = pairs("sites", sites)
        columns = _columns(roster, len(sites))
        with self._write as diagram:
            may_lose_digits = sites.dtype != FLOAT or self._frame.is_moved
            if not (may_lose_digits and self._follow(sites, roster, columns)):
                self._store(diagram, self._frame.shifted(sites), columns)

    def _follow(self, sites: Array, roster: Roster, columns: Any) -> bool:
        """Sets the sites under a new origin, if they need one. The caller holds the lock."""
        if len(sites) == 0:
            return False
        active = roster.get("active")
        first = 0 if active is None else np.asarray(active, bool).argmax()
        if not has_left(self._frame, self._bounds, sites[first]):
            return False
        living = _active(sites, roster)
        if not choose_frame(self._frame.shifted(living))[0].is_moved:
            return False

        frame, bounds = choose_frame(living)
        if self._given_bounds:
            bounds = rounded(frame.rect("bounds", self._given_bounds))
        new = Diagram.__new__(Diagram)
        new._start(frame, bounds, self._given_bounds, self._warp, self._context)
        read, write, other = self._read, self._write, new._read
        with new._write as pointer:
            new._store(pointer, frame.shifted(sites), columns)
        # Nothing can interrupt these lines, as they call nothing. `new` frees the old diagram.
        other.pointer, read.pointer, write.pointer = read.pointer, pointer, pointer
        other.generation, read.generation = read.generation, other.generation
        self._frame, self._bounds, self._count = frame, bounds, new._count
        return True

    def _store(self, diagram: Any, sites: Array, columns: Any) -> None:
        """The caller holds the lock."""
        count = len(sites)
        points = at(sites.astype(FLOAT, "C")), count, 0
        # The count sizes arrays, so KeyboardInterrupt must not leave a stale one.
        before, self._count = self._count, -1
        status = lib.vf_diagram_set_units(diagram, points, columns)
        self._count = before if status else count
        check(status)

    def _fill(self, sites: Array, roster: Roster) -> None:
        columns = _columns(roster, len(sites))
        with self._write as diagram:
            self._store(diagram, sites, columns)

    def set_roster(self, **roster: Unpack[Roster]) -> None:
        """Changes some columns of the roster, and leaves the rest."""
        with self._write as diagram:
            check(lib.vf_diagram_set_roster(diagram, _columns(roster, self._site_count())))

    def locate(self, agents: ArrayLike) -> Ids:
        """The region of each of (M, 2) agents, or -1 for one that is not finite."""
        with self._read as diagram:
            points = self._frame.points("agents", agents)
            regions = np.empty(points[1], ID)
            check(lib.vf_diagram_locate(diagram, points, [(at(regions),)]))
        return regions

    def distances(self, agents: ArrayLike) -> Floats:
        """The distance from each agent to the site of its region."""
        return self._measure(agents, "distances")

    def borders(self, agents: ArrayLike) -> Floats:
        """The distance from each agent to the nearest border with another region."""
        return self._measure(agents, "borders")

    def _measure(self, agents: ArrayLike, field: Field) -> Floats:
        with self._read as diagram:
            points = self._frame.points("agents", agents)
            values = np.empty(points[1], FLOAT)
            check(lib.vf_diagram_locate(diagram, points, [{field: at(values)}]))
        return values

    def count_agents(self, agents: ArrayLike) -> Ids:
        """How many of the agents are in each region."""
        with self._read as diagram:
            points = self._frame.points("agents", agents)
            counts = np.empty(self._site_count(), ID)
            check(lib.vf_diagram_count_agents(diagram, points, ffi.NULL, at(counts)))
        return counts

    def warped(self, points: ArrayLike) -> Points:
        """Where the warp moves each point, which is where a lookup measures from."""
        with self._read as diagram:
            given = self._frame.points("points", points)
            moved = np.empty(given[1], POINT)
            check(lib.vf_diagram_warp(diagram, given, at(moved)))
            return self._frame.world(moved)

    def nearest(self, agents: Agents, k: int = 1, **filters: Unpack[Filters]) -> tuple[Floats, Ids]:
        """The distances and the ids of each agent's k nearest sites, both (M, k), nearest first.

        A missing site is -1 at an infinite distance. `agents` may be "others", "friends" or
        "enemies": each site then looks for those. Nearby queries ignore the warp and the radii.
        """
        k = whole("k", k, 1, lib.VF_MAX_NEAREST)
        with self._read as diagram:
            query, count = self._query(agents, filters)
            distances, ids = np.empty((count, k), FLOAT), np.empty((count, k), ID)
            check(lib.vf_diagram_nearest(diagram, query, k, at(ids), at(distances)))
        return distances, ids

    def count_within(self, agents: Agents, **filters: Unpack[Filters]) -> Ids:
        """How many sites each agent has within `reach`."""
        with self._read as diagram:
            query, count = self._query(agents, filters)
            counts = np.empty(count, ID)
            check(lib.vf_diagram_count_within(diagram, query, at(counts)))
        return counts

    def within(self, agents: Agents, **filters: Unpack[Filters]) -> tuple[NDArray[np.intp], Ids]:
        """The sites within `reach`, in order of id: agent i has `ids[starts[i]:starts[i + 1]]`."""
        with self._read as diagram:
            query, count = self._query(agents, _with_reach(filters), is_read_twice=True)
            starts = np.empty(count + 1, np.intp)
            call = lib.vf_diagram_within, diagram, query, at(starts)
            return starts, listed("uint32_t", *call, capacity=64 + _USUAL_FINDS * count)

    def pairs_within(
        self, among: Literal["others", "friends", "enemies"] = "others", **filters: Unpack[Filters]
    ) -> Ids:
        """Each pair of sites of which either has the other within `reach`, as sorted (P, 2) ids."""
        if not isinstance(among, str):
            raise TypeError(f'among must be a word such as "others": did you mean reach={among}?')
        with self._read as diagram:
            query, count = self._query(among, _with_reach(filters))
            call = lib.vf_diagram_pairs_within, diagram, query
            return listed("vf_site_pair", *call, capacity=_USUAL_FINDS * count)

    def _query(
        self, agents: Agents, filters: Filters, is_read_twice: bool = False
    ) -> tuple[Any, int]:
        """A vf_query, and how many agents it has. The caller holds the lock."""
        query: dict[str, Any] = {"reach": math.inf, "teams": lib.VF_ALL_TEAMS, "allows_zeros": True}
        if isinstance(agents, str):
            query["relation"], count = _RELATIONS[agents], self._site_count()
        else:
            read = self._frame.snapshot if is_read_twice else self._frame.points
            query["agents"] = _, count, _ = read("agents", agents)
        value: Any
        for name, value in filters.items():
            if name == "reach" and isinstance(value, (float, int)):
                query[name] = value
            elif name == "reach":
                query["reaches"] = float_column(name, value, count)
            elif name == "teams":
                query[name] = team_set(value)
            elif name in ("agent_teams", "skips"):
                query[name] = column(name, value, count)
            else:
                raise TypeError(f"there is no filter {name!r}")
        return [query], count

    def rasterize(
        self,
        width: int,
        height: int,
        field: Field = "regions",
        *,
        area: ArrayLike | None = None,
        window: Window | None = None,
        method: Literal["exact", "jump-flood"] = "exact",
    ) -> Array:
        """A (height, width) array of lookups at the centres of pixels. Row 0 lies at min_y.

        It covers `area`, or else the bounds. A `window` (column, row, width, height) gives only
        those pixels of the whole.
        """
        with self._read as diagram:
            raster, shape = self._raster(width, height, area, window, _METHODS[method])
            arrays, fields = outputs("vf_fields", [field], shape)
            check(lib.vf_diagram_rasterize(diagram, raster, fields))
        return arrays[field]

    def rasterize_teams(
        self,
        width: int,
        height: int,
        *,
        reach: float = math.inf,
        area: ArrayLike | None = None,
        window: Window | None = None,
    ) -> NDArray[np.int8]:
        """As `rasterize`: the team of each pixel's site, or -1 if that is beyond `reach`."""
        with self._read as diagram:
            raster, shape = self._raster(width, height, area, window, lib.VF_METHOD_EXACT)
            owners = np.empty(shape, np.int8)
            check(lib.vf_diagram_rasterize_teams(diagram, raster, reach, at(owners)))
        return owners

    def _raster(
        self, width: int, height: int, area: ArrayLike | None, window: Window | None, method: int
    ) -> tuple[Any, tuple[int, int]]:
        window = window_in(width, height, window)
        raster = {"width": width, "height": height, "window": window, "method": method}
        raster["flood_passes"] = lib.VF_ALL_PASSES
        if area is not None:
            raster["area"] = self._frame.rect("area", area)
        return [raster], (window[3], window[2])

    def grow(self, width: int, height: int, *, roughness: float = 0.5, seed: int = 0) -> Ids:
        """A raster of organic regions, which grow at random. `roughness` is from 0 to 1."""
        _, _, width, height = window_in(width, height, None)
        defaults = lib.vf_growth_options_default()
        growth = options(defaults, grid=(width, height), roughness=roughness, seed=seed)
        regions = np.empty((height, width), ID)
        with self._read as diagram:
            check(lib.vf_diagram_grow(diagram, growth, at(regions), ffi.NULL))
        return regions

    def capture(self) -> bytes:
        """The sites, the roster and the options, as a file that voroflood-viewer opens."""
        with self._read as diagram:
            return _capture(diagram)

    def __getstate__(self) -> dict[str, Any]:
        with self._read as diagram:
            data = _capture(diagram)
            setup = {"origin": self._frame.origin, "bounds": self._bounds, "warp": self._warp}
        source = self._context, data, len(data)
        with create("capture", lib.vf_capture_open, *source, rank=Rank.CONSTANT) as capture:
            held = lib.vf_capture_frame(capture)
            count, roster = held.sites.count, {}
            for name, dtype in ("teams", ID), ("active", ID), ("radii", FLOAT), ("sizes", FLOAT):
                if first := getattr(held.roster, name).first:
                    roster[name] = copied(first, count, dtype)
            sites = copied(held.sites.xy, count, POINT)
        return {"sites": sites, "roster": roster, "given_bounds": self._given_bounds, **setup}

    def __setstate__(self, state: dict[str, Any], context: Handle | None = None) -> None:
        setup = state["bounds"], state["given_bounds"], state["warp"]
        self._start(Frame(*state["origin"]), *setup, context or handle_of(None))
        self._fill(pairs("sites", state["sites"]), state["roster"])

    def _moved_to(self, frame: Frame) -> "Diagram":
        """The diagram itself if it has this origin, and otherwise a copy that has."""
        if frame.origin == self._frame.origin:
            return self
        state = self.__getstate__()
        old = Frame(*state["origin"])
        state["sites"] = frame.local("sites", old.world(state["sites"]))
        state["bounds"] = rounded(frame.rect("bounds", old.world_rect(state["bounds"])))
        state["origin"] = frame.origin
        moved = Diagram.__new__(Diagram)
        moved.__setstate__(state, self._context)
        return moved


def team_set(teams: Iterable[int]) -> int:
    bits = 0
    for team in teams:
        bits |= 1 << whole("a team", team, 0, lib.VF_MAX_TEAMS - 1)
    return bits


def _capture(diagram: Any) -> bytes:
    return listed("uint8_t", lib.vf_diagram_capture, diagram, ffi.NULL).tobytes()


def _with_reach(filters: Filters) -> Filters:
    """A forgotten reach would list every site for every agent, and fill the memory."""
    if "reach" not in filters:
        raise TypeError("reach is missing: give the greatest distance, as in reach=2")
    return filters


def _active(sites: Array, roster: Roster) -> Array:
    active = roster.get("active")
    return sites if active is None else sites[integers("active", active, len(sites)) != 0]


def _columns(roster: Roster, count: int) -> Any:
    """A vf_roster."""
    columns = {}
    value: Any
    for name, value in roster.items():
        if name not in _ROSTER:
            raise TypeError(f"there is no option {name!r}")
        if value is not None:
            columns[name] = _ROSTER[name](name, value, count)
    return [columns]
