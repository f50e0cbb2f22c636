import numpy as np
import pytest
from scipy import sparse
from scipy.sparse import csgraph
from support import SQUARE, scattered, two_rooms

import voroflood as vf

# Every map is also tried where floats are a whole unit apart.
origins = pytest.mark.parametrize("origin", [np.zeros(2), np.array([1e7 + 0.3, -2e7 - 0.7])])


def area_at(origin, *sides):
    return np.tile(origin, 2) + sides


@origins
def test_a_route_turns_at_the_door(origin):
    ground = vf.Map(two_rooms(), origin=origin)
    route = ground.route(origin + (2, 2), origin + (19, 2))
    assert route
    assert np.allclose(route.points - origin, [(2, 2), (10, 8), (11, 8), (19, 2)], atol=1e-5)
    assert route.length == pytest.approx(21)
    assert ground.is_clear(route.points)
    assert not ground.is_clear(route.points, clearance=0.5)
    assert ground.clearance_at(origin + (8, 4)) == pytest.approx(2)


def test_no_route_says_why():
    ground = vf.Map(two_rooms())
    assert not ground.route((3, 3), (16, 3), clearance=1.1)
    assert ground.route((3, 3), (10.5, 3)).outcome == "goal-blocked"
    assert ground.route((3, 3), (10.2, 3), snap=True).points[-1].tolist() == [10, 3]
    with pytest.raises(ValueError, match="clearance"):
        ground.routes([(3, 3)], [(4, 4)], clearance=-1)
    with pytest.raises(TypeError, match="no option 'margin'"):
        ground.route((3, 3), (4, 4), margin=1)


@origins
def test_edits_reach_routes_and_floods(origin):
    ground, start, goal = vf.Map(two_rooms(), origin=origin), origin + (2, 2), origin + (19, 2)
    flood = vf.Flood(ground, [goal])

    def is_open():
        assert bool(ground.route(start, goal)) == (flood.locate([start]).regions[0] == 0)
        return bool(ground.route(start, goal))

    ground.place_obstacle(1, area_at(origin, 10.1, 8.1, 10.9, 9.9))
    assert not is_open()
    ground.place_link(5, origin + (3.5, 2.5), origin + (17.5, 2.5), cost=1)
    assert is_open()
    assert 5 in ground.route(start, goal).links
    ground.remove_link(5)
    assert not is_open()
    ground.remove_obstacle(1)
    assert is_open()
    ground.set_costs([[np.inf], [np.inf]], column=10, row=8)
    assert not is_open()
    ground.fill(area_at(origin, 10.1, 2.1, 10.9, 2.9), 3)
    assert is_open()
    assert ground.costs[2, 9:12].tolist() == [1, 3, 1]


def test_a_batch_equals_its_routes():
    ground = vf.Map(two_rooms())
    starts, goals = scattered(30, 1, side=13), scattered(30, 2, side=13)
    singles = [ground.route(a, b, clearance=0.3) for a, b in zip(starts, goals, strict=True)]
    np.testing.assert_equal(ground.routes(starts, goals, clearance=0.3), singles)


@origins
def test_walls_stop_rays_and_hide_units(origin):
    ground = vf.Map(two_rooms(), origin=origin)
    clear, stops = ground.cast(origin + [(2, 2), (2, 9)], origin + [(18, 2), (18, 9)], radius=0.5)
    assert clear.tolist() == [False, True]
    assert np.allclose(stops - origin, [(9.5, 2), (18, 9)], atol=1e-3)
    units = vf.Diagram(origin + [(9.1, 2), (12, 2), (2, 2)], teams=[0, 1, 1])
    assert units.nearest("enemies")[1].ravel().tolist() == [1, 0, 0]
    distances, ids = ground.nearest_in_sight(units, "enemies")
    assert ids.ravel().tolist() == [2, -1, 0]
    assert distances[0] == pytest.approx(7.1)


def test_a_flood_agrees_with_dijkstra():
    costs = np.random.default_rng(1).uniform(1, 5, (9, 13)).astype(np.float32)
    rows, columns = np.indices(costs.shape).reshape(2, -1)
    apart = np.hypot(rows[:, None] - rows, columns[:, None] - columns)
    steps = np.where(apart < 1.5, apart * (costs.ravel()[:, None] + costs.ravel()) / 2, 0)
    expected = csgraph.dijkstra(steps, indices=[0, costs.size - 1]) - [[0], [2]]

    flood = vf.Flood(vf.Map(costs=costs), [[0.5, 0.5], [12.5, 8.5]], head_starts=[0, 2])
    fields = flood.read()
    assert np.allclose(fields.costs.ravel(), expected.min(axis=0), atol=1e-4)
    assert np.array_equal(fields.regions.ravel(), expected.argmin(axis=0))
    assert np.array_equal(flood.read((2, 1, 5, 3)).directions, fields.directions[1:4, 2:7])

    flood.remove(1)
    assert np.all(flood.read().regions == 0)
    assert flood.insert((12.5, 8.5), 1, head_start=2) == 1
    np.testing.assert_equal(flood.read(), fields)


def test_a_chain_of_cells_is_the_cheapest():
    sites = scattered(200)
    graph, costs = vf.Graph(vf.Diagram(sites, bounds=SQUARE)), 1 + np.arange(200) % 4
    network = vf.Network(graph, costs)
    network.set_cost(50, 9)
    costs[50] = 9
    steps = sparse.csr_array(graph.adjacency()).toarray() * (costs[:, None] + costs) / 2
    for goal, cost in enumerate(csgraph.dijkstra(steps, indices=0)):
        route = network.route(sites[0], sites[goal], kind="cells")
        assert route.cost == pytest.approx(cost, rel=1e-5)
        assert np.array_equal(route.points, sites[route.regions])


def test_a_roadmap_follows_its_graph():
    graph = vf.Graph(vf.Diagram([[50, 90]], bounds=SQUARE))
    roadmap = vf.Roadmap(graph)
    assert roadmap.route((10, 50), (90, 50), clearance=10).length == 80
    graph.move(0, (50, 50))
    graph.close()
    round_the_disc = 2 * np.sqrt(40**2 - 10**2) + 2 * 10 * np.arcsin(10 / 40)
    route = roadmap.route((10, 50), (90, 50), clearance=10)
    assert route.length == pytest.approx(round_the_disc, rel=1e-3)
