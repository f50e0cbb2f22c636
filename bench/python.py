"""The Python package beside SciPy, and what a call costs beyond the library's own work."""

import statistics
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
from scipy import spatial

import voroflood
from voroflood._arrays import at
from voroflood._c import ffi, lib

Call = Callable[[], object]

SIDE = 4096
CPU = voroflood.Context("cpu")


def scattered(count: int, seed: int) -> Any:
    return np.random.default_rng(seed).uniform(0, SIDE, (count, 2))


def diagram_of(sites: Any) -> voroflood.Diagram:
    return voroflood.Diagram(sites, context=CPU)


def tables_of(sites: Any) -> object:
    graph = voroflood.Graph(diagram_of(sites))
    return graph.cells(), graph.edges()


def contests() -> Iterator[tuple[str, Call, Call]]:
    """Both sides start from the same doubles, and build their indexes."""
    sites, units, agents = scattered(10_000, 1), scattered(100_000, 2), scattered(1_000_000, 3)
    yield (
        "a million agents among 10,000 sites",
        lambda: diagram_of(sites).locate(agents),
        lambda: spatial.cKDTree(sites).query(agents, workers=-1),
    )
    yield (
        "the 8 nearest of those for 100,000 agents",
        lambda: diagram_of(sites).nearest(units, k=8),
        lambda: spatial.cKDTree(sites).query(units, k=8, workers=-1),
    )
    yield (
        "pairs within 20 among 100,000 sites",
        lambda: diagram_of(units).pairs_within(reach=20),
        lambda: spatial.cKDTree(units).query_pairs(20, output_type="ndarray"),
    )
    yield (
        "cells and edges of 100,000 sites",
        lambda: tables_of(units),
        lambda: spatial.Voronoi(units),
    )


def small_calls() -> Iterator[tuple[str, Call, Call]]:
    """Each call, and the same on the low layer with its arguments made beforehand."""
    sites, one = scattered(100, 1).astype(np.float32), np.array([[5.5, 5.5]], np.float32)
    points, out = ffi.new("vf_points *", (at(one), 1, 0))[0], at(np.empty(8, np.int32))
    diagram, ground = diagram_of(sites), voroflood.Map(np.zeros((16, 16)), context=CPU)
    graph, flood = voroflood.Graph(diagram), voroflood.Flood(ground, [[1, 1]])
    crowd = voroflood.Crowd(one.copy(), map=ground)
    crowd.step(0.1)

    def bare(call: Any, handle: Any, *arguments: Any) -> Call:
        with handle as pointer:
            return partial(call, pointer, *arguments)

    fields = ffi.new("vf_fields *", [out])
    low = bare(lib.vf_diagram_locate, diagram._read, points, fields)
    yield "locate", lambda: diagram.locate(one), low
    doubles = one.astype(float)
    yield "locate, from doubles", lambda: diagram.locate(doubles), low
    query = ffi.new("vf_query *", lib.vf_query_from(points))
    low = bare(lib.vf_diagram_nearest, diagram._read, query, 3, out, out + 16)
    yield "nearest", lambda: diagram.nearest(one, 3), low
    query = ffi.new("vf_query *", query[0])
    query.reach, query.teams = 200, 1
    low = bare(lib.vf_diagram_nearest, diagram._read, query, 3, out, out + 16)
    yield "nearest, filtered", lambda: diagram.nearest(one, 3, reach=200, teams=[0]), low
    count = ffi.new("size_t *")
    low = bare(lib.vf_diagram_within, diagram._read, query, out, out + 16, 4, count)
    yield "within", lambda: diagram.within(one, reach=200), low
    query = ffi.new("vf_query *", lib.vf_query_among_sites(lib.VF_OTHERS))
    query.reach = 1
    low = bare(lib.vf_diagram_pairs_within, diagram._read, query, out, 4, count)
    yield "pairs_within", lambda: diagram.pairs_within(reach=1), low
    given = ffi.new("vf_points *", (at(sites), len(sites), 0))[0]
    low = bare(lib.vf_diagram_set_sites, diagram._read, given)
    yield "set_sites", lambda: diagram.set_sites(sites), low
    teams, alive = np.arange(100) % 2, np.ones(100, bool)
    roster = ffi.new("vf_roster *", [(at(teams), 8, 0), (at(alive), 1, 0)])
    low = bare(lib.vf_diagram_set_units, diagram._read, given, roster)
    yield (
        "the same, with two columns",
        lambda: diagram.set_sites(sites, teams=teams, active=alive),
        low,
    )
    wide = sites.astype(float)
    yield "the same, from doubles", lambda: diagram.set_sites(wide, teams=teams, active=alive), low
    raster = ffi.new("vf_raster_options *", (2, 2))
    low = bare(lib.vf_diagram_rasterize, diagram._read, raster, fields)
    yield "rasterize", lambda: diagram.rasterize(2, 2), low
    low = bare(lib.vf_graph_move, graph._read, 0, ffi.new("vf_point *", (7, 7))[0])
    yield "move", lambda: graph.move(0, (7, 7)), low
    flow = ffi.new("vf_flood_fields *", [out, out + 4, out + 8, out + 16])
    low = bare(lib.vf_flood_locate, flood._read, points, flow)
    yield "a flood's locate", lambda: flood.locate(one), low
    ends = ffi.new("vf_route_query *", [(1, 1), (9, 9)])
    low = bare(lib.vf_search_find, ground._search(), ends, ffi.new("vf_route *"))
    yield "route", lambda: ground.route((1, 1), (9, 9)), low
    low = bare(lib.vf_crowd_step, CPU._read, crowd._struct, 0, 0.1)
    yield "step", lambda: crowd.step(0.1), low


def in_turns(calls: list[Call], rounds: int, number: int) -> list[float]:
    """The median seconds of each call."""
    times = [[timeit.timeit(call, number=number) for call in calls] for _ in range(rounds)]
    return [statistics.median(column) / number for column in zip(*times, strict=True)]


def main() -> None:
    print(f"{'':44}{'ours, ms':>10}{'SciPy, ms':>11}{'times as fast':>15}")
    for name, *sides in contests():
        ours, peer = in_turns(sides, rounds=3, number=1)
        print(f"{name:44}{1e3 * ours:10.1f}{1e3 * peer:11.0f}{peer / ours:15.1f}")

    # The low layer's own cost is that of a call that does nothing, and is not the library's.
    print(f"\n{'':44}{'Python, µs':>10}{'C, µs':>11}{'more':>15}")
    for name, *sides in small_calls():
        whole, low, empty = (1e6 * t for t in in_turns([*sides, lib.vf_version], 15, number=1000))
        print(f"{name:44}{whole:10.1f}{low - empty:11.1f}{whole - low + empty:15.1f}")


if __name__ == "__main__":
    main()
