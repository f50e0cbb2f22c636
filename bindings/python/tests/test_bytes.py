"""The golden hashes of the C tests, from the same inputs. Each is read from its test's source."""

import re
from pathlib import Path

import numpy as np
import pytest

import voroflood as vf
from voroflood._c import ffi, lib

BOUNDS = (0, 0, 4096, 4096)
BENDS = vf.Warp(12, 64, 3, 7)
MASK = 2**64 - 1


def assert_golden(source, *arrays):
    value = 0xCBF29CE484222325
    for byte in b"".join(np.asarray(array).tobytes() for array in arrays):
        value = (value ^ byte) * 0x100000001B3 & MASK
    text = (Path(__file__).parents[3] / "tests" / source).read_text()
    assert value in [int(digits, 16) for digits in re.findall(r"0x([0-9a-f]{12,16})u", text)]


class Rng:
    """That of tests/support/layouts.c."""

    def __init__(self, state):
        self.state = state & MASK

    def roll(self):
        self.state = (self.state * 6364136223846793005 + 1442695040888963407) & MASK
        return (self.state >> 11) * 2.0**-53

    def below(self, limit):
        return int(self.roll() * limit)

    def between(self, low, high):
        return np.float32(low + self.roll() * (high - low))

    def point(self, width=4096, height=4096):
        return self.between(0, width), self.between(0, height)

    def end(self, width, height):
        """As random_end in tests/map."""
        point = np.array(self.point(width, height))
        return point if self.below(2) else np.floor(2 * point + 0.5) / 2


def uniform(count, seed=None):
    rng = Rng((seed or count) * 0x9E3779B97F4A7C15)
    return np.array([rng.point() for _ in range(count)])


@pytest.fixture(scope="module", params=["cpu", "opencl"])
def context(request):
    context = vf.Context(request.param, threads=2)
    assert context.backend.kind == request.param
    return context


@pytest.mark.parametrize("warp", [None, BENDS])
def test_lookups_and_rasters(context, warp):
    diagram = vf.Diagram(uniform(2000), bounds=BOUNDS, warp=warp, context=context)
    agents, source = uniform(20000, seed=1), "diagram/golden_test.c"
    assert_golden(
        source, diagram.locate(agents), diagram.distances(agents), diagram.borders(agents)
    )
    for method in "exact", "jump-flood":
        fields = "regions", "distances", "borders"
        assert_golden(source, *(diagram.rasterize(250, 190, f, method=method) for f in fields))


def test_nearby_queries(context):
    rng, units = Rng(1), []
    for i in range(3000):
        alive = rng.below(8) > 0
        units.append(
            (
                alive,
                rng.below(5) if alive else -1,
                rng.below(2**32 - 1),
                rng.below(3000) if i % 3 else -1,
            )
        )
    alive, teams, accepts, skips = np.array(units).T
    sites = np.where(alive[:, None], uniform(3000), np.nan)
    diagram = vf.Diagram(sites, bounds=BOUNDS, teams=teams, active=alive, context=context)
    distances, ids = diagram.nearest(sites, 4, reach=150, agent_teams=accepts, skips=skips)
    assert_golden("diagram/nearby_test.c", ids, distances)


def test_graphs_and_density():
    graph = vf.Graph(vf.Diagram(uniform(3000), bounds=BOUNDS))
    lengths, neighbours, starts = graph.adjacency()
    links = np.rec.fromarrays([neighbours, lengths])
    tables = graph.edges(), *graph.cells(), graph.triangles(), graph.hull()
    assert_golden("graph/golden_test.c", graph.sites, starts, links, *tables)

    centre, radius = graph.largest_empty_circle()
    discs = np.float32([*centre, radius, 0]), graph.smallest_circles(20), graph.best_discs(200, 20)
    assert_golden("graph/golden_test.c", *discs, graph.densities())


@pytest.mark.parametrize("kind", ["random", "jitter", "poisson"])
def test_layouts(kind):
    sites = vf.layout(3000, (-100, 20, 900, 720), kind, seed=7, jitter=0.75)
    assert_golden("graph/golden_test.c", sites)


def test_routes_on_a_roadmap():
    roadmap, rng = vf.Roadmap(vf.Graph(vf.Diagram(uniform(200), bounds=BOUNDS))), Rng(4)
    parts = []
    for i in range(30):
        route = roadmap.route(
            rng.point(),
            rng.point(),
            kind=("shortest", "safest", "patrol")[i % 3],
            clearance=rng.between(10, 160),
            caution=0 if i % 4 else 200,
            snap=i % 5 > 0,
            approach=i % 5 > 0,
        )
        outcome = vf._routes.Choices("", "vf_outcome")[route.outcome]
        parts += [outcome, route.length, route.cost, route.clearance], route.points
    assert_golden("route/roadmap_test.c", *parts)


def test_floods_beside_walls(context):
    rng = Rng(4)
    rarity = 12 + rng.below(40)
    ground = vf.Map(
        [[rng.below(rarity) == 0 for _ in range(36)] for _ in range(30)], context=context
    )
    rng, parts = Rng(1), []
    for radius in np.float32(0.2) * np.arange(8, dtype=np.float32):
        site = rng.end(36, 30)
        while ground.clearance_at(site) < radius:
            site = rng.end(36, 30)
        flood = vf.Flood(ground, [site], radius=radius)
        regions, costs, directions, links = flood.locate([rng.end(36, 30) for _ in range(500)])
        parts.append(np.rec.fromarrays([regions, links, costs, *directions.T]))
    assert_golden("map/clearance_test.c", *parts)


def test_casts():
    rng, walls = Rng(3), np.zeros((50, 60), bool)
    count, pitch = 2 + rng.below(38), 2 + rng.below(8)
    for _ in range(walls.size):
        rng.roll()
    for _ in range(count):
        low = np.array(rng.point(60, 50))
        (x0, y0), (x1, y1) = low.astype(int), np.ceil(low + rng.point(pitch, pitch)).astype(int)
        walls[y0:y1, x0:x1] = True
    ground, rng = vf.Map(walls, origin=(-0.7, 0.2), cell_size=0.9), Rng(1)
    starts, ends = np.reshape([rng.end(60, 50) for _ in range(800)], (2, 400, 2))
    assert_golden("map/sight_test.c", *(ground.cast(starts, ends, i / 4)[1] for i in range(6)))


def test_terrains():
    layers = [
        "heights",
        "regions",
        "biomes",
        "slopes",
        "normals",
        "flows",
        "water_depths",
        "weights",
    ]
    parts = []
    for style in range(3):
        terrain = vf.Terrain(
            3 + style,
            extent=(15000.5, 11000),
            min_height=-400,
            max_height=1600,
            sea_level=12.3,
            region_size=1200,
            plan_size=160,
            organic_borders=style == 1,
            flat_tops=style == 2,
            variation=20,
        )
        plan = lib.vf_terrain_contents(terrain._read.pointer)
        for kind in "region", "feature", "river", "realm", "town", "point":
            places = getattr(plan, f"{kind}s")[0 : getattr(plan, f"{kind}_count")]
            parts.append(np.frombuffer(ffi.buffer(places), np.uint8).copy())
        for at_vertices in False, True:
            parts += terrain.tile(150, 131, layers, at_vertices=at_vertices).values()
    assert_golden("terrain/tile_test.c", *parts)
