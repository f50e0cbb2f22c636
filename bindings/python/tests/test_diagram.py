import copy
import pickle

import numpy as np
import pytest
from scipy.spatial import cKDTree
from support import SQUARE, lattice, pixel_centres, scattered, squared_distances

import voroflood as vf

SITES, AGENTS = scattered(200), scattered(500, seed=1)


@pytest.mark.parametrize("sites", [SITES, lattice(11), np.repeat(lattice(3), 4, axis=0)])
def test_agents_get_the_nearest_site_and_the_lowest_id_wins_a_tie(sites):
    agents = np.concatenate([AGENTS, lattice(21, step=5)])
    squares = squared_distances(agents, sites)
    diagram = vf.Diagram(sites)
    regions = diagram.locate(agents)
    assert regions.dtype == np.int32
    assert np.array_equal(regions, squares.argmin(axis=1))
    assert np.allclose(diagram.distances(agents), np.sqrt(squares.min(axis=1)))
    assert np.array_equal(diagram.count_agents(agents), np.bincount(regions, minlength=len(sites)))


def test_no_site_is_minus_one():
    assert vf.Diagram([]).locate([[1, 2]]).tolist() == [-1]
    assert vf.Diagram([[0, 0]]).locate([[np.nan, 0], [1, 1]]).tolist() == [-1, 0]
    assert vf.Diagram([[0, 0]]).locate([]).shape == (0,)
    distances, ids = vf.Diagram([[0, 0]]).nearest([[3, 4]], k=2)
    assert (distances.tolist(), ids.tolist()) == ([[5, np.inf]], [[0, -1]])


def test_radii_give_the_power_diagram():
    radii = np.random.default_rng(2).uniform(0, 8, len(SITES)).astype(np.float32)
    powers = squared_distances(AGENTS, SITES) - radii.astype(float) ** 2
    assert np.array_equal(vf.Diagram(SITES, radii=radii).locate(AGENTS), powers.argmin(axis=1))


def test_a_warp_moves_the_agents_first():
    diagram = vf.Diagram(SITES, warp=vf.Warp(3, wavelength=20, seed=7))
    moved = diagram.warped(AGENTS)
    assert 0 < np.abs(moved - AGENTS).max() <= 3
    assert np.array_equal(diagram.locate(AGENTS), squared_distances(moved, SITES).argmin(axis=1))


def test_a_border_is_the_nearest_bisector():
    assert vf.Diagram([[0, 0], [10, 0]]).borders([[2, 7], [9, 0]]).tolist() == [3, 4]


def test_nearby_queries_agree_with_scipy():
    diagram, tree = vf.Diagram(SITES), cKDTree(SITES)
    distances, ids = diagram.nearest(AGENTS, k=3)
    expected = tree.query(AGENTS, k=3)
    assert np.allclose(distances, expected[0])
    assert np.array_equal(ids, expected[1])

    balls = tree.query_ball_point(AGENTS, 9, return_sorted=True)
    starts, found = diagram.within(AGENTS, reach=9)
    assert [part.tolist() for part in np.split(found, starts[1:-1])] == list(balls)
    assert diagram.count_within(AGENTS, reach=np.float32(9)).tolist() == list(map(len, balls))
    assert list(map(tuple, diagram.pairs_within(reach=5))) == sorted(tree.query_pairs(5))


def test_units_find_the_living_of_the_right_teams():
    teams, alive = np.arange(len(SITES)) % 3, np.arange(len(SITES)) % 7 != 0
    diagram = vf.Diagram(np.where(alive[:, None], SITES, np.nan), teams=teams, active=alive)
    squares = np.where(alive, squared_distances(SITES, SITES), np.inf)
    enemies = np.where(teams[:, None] != teams, squares, np.inf).argmin(axis=1)
    assert np.array_equal(diagram.nearest("enemies")[1][:, 0], np.where(alive, enemies, -1))

    of_team_two = np.where(teams == 2, squares, np.inf).argmin(axis=1)
    assert np.array_equal(diagram.nearest(SITES, teams=[2])[1][:, 0], of_team_two)
    assert np.array_equal(diagram.nearest(SITES, agent_teams=1 << 2)[1][:, 0], of_team_two)
    diagram.set_roster(teams=0)
    assert np.all(diagram.nearest("enemies")[1] == -1)


def test_each_agent_may_have_a_reach_and_skip_a_site():
    diagram = vf.Diagram([[10 * i, 0] for i in range(256)], sizes=1)
    distances, ids = diagram.nearest([[3, 0]] * 3, reach=[1, 9, 9], skips=[-1, -1, 0])
    assert (distances.ravel().tolist(), ids.ravel().tolist()) == ([np.inf, 2, 6], [-1, 0, 1])
    assert diagram.nearest([[2550, 0]], skips=np.array([-1], np.int8))[1] == 255


@pytest.mark.parametrize(
    ("field", "lookup"), [("regions", "locate"), ("distances", "distances"), ("borders", "borders")]
)
def test_a_pixel_is_the_lookup_of_its_centre(field, lookup):
    diagram = vf.Diagram(SITES, bounds=SQUARE, warp=vf.Warp(2))
    whole = diagram.rasterize(30, 20, field)
    assert np.array_equal(
        whole, getattr(diagram, lookup)(pixel_centres(30, 20, SQUARE)).reshape(20, 30)
    )
    assert np.array_equal(diagram.rasterize(30, 20, field, window=(3, 5, 9, 4)), whole[5:9, 3:12])
    assert np.array_equal(diagram.rasterize(15, 10, field, area=(0, 0, 50, 50)), whole[:10, :15])


def test_a_team_raster_ends_at_the_reach():
    diagram = vf.Diagram([[5, 5], [95, 5]], bounds=(0, 0, 100, 10), teams=[3, 1])
    assert diagram.rasterize_teams(5, 1, reach=30).tolist() == [[3, 3, -1, 1, 1]]


def test_failing_to_set_sites_keeps_the_old():
    diagram = vf.Diagram(SITES)
    with pytest.raises(ValueError, match="site 1 "):
        diagram.set_sites([[0, 0], [np.inf, 0]])
    assert np.array_equal(diagram.sites, SITES)
    diagram.set_sites(AGENTS)
    assert len(diagram) == len(AGENTS)
    assert np.array_equal(diagram.locate(AGENTS), np.arange(len(AGENTS)))


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_copies_answer_alike_and_outlive_the_original(clone):
    ids = np.arange(len(SITES))
    roster = {"teams": ids % 2, "active": ids % 5, "radii": ids % 7, "sizes": ids % 3}
    diagram = vf.Diagram(SITES.astype(float) + 1e7 + 0.1, warp=vf.Warp(2), **roster)
    graph = vf.Graph(diagram)
    expected = diagram.rasterize(40, 40), diagram.nearest("enemies"), graph.edges()
    diagram_twin, graph_twin = clone(diagram), clone(graph)
    diagram.close()
    graph.close()
    np.testing.assert_equal(
        (diagram_twin.rasterize(40, 40), diagram_twin.nearest("enemies"), graph_twin.edges()),
        expected,
    )


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda d: vf.Diagram([[0, 0], [1, 1], [np.nan, 0]]), ValueError, "site 2 "),
        (lambda d: vf.Diagram([[0, 0], [2.0**51, 0]]), ValueError, "site 1 "),
        (lambda d: vf.Diagram([[0, 0], [1]]), ValueError, "sites must be an array"),
        (lambda d: vf.Diagram([["a", "b"]]), TypeError, "sites must be numbers"),
        (lambda d: vf.Diagram(None), TypeError, "sites must be numbers"),
        (lambda d: vf.Diagram([[0, 0]], bounds=(5, 0, 1, 1)), ValueError, "minimum"),
        (lambda d: vf.Diagram([[0, 0], [1, 1]], teams=[0, 40]), ValueError, "site 1 "),
        (lambda d: vf.Diagram([[0, 0]], teams=[0.5]), TypeError, "teams must be integers"),
        (lambda d: vf.Diagram([[0, 0]], radii=[1, 2]), ValueError, r"radii .*\(1,\), not \(2,\)"),
        (lambda d: vf.Diagram([[0, 0]], radius=1), TypeError, "no option 'radius'"),
        (lambda d: vf.Diagram([[0, 0]], context=d), TypeError, "must be a Context"),
        (lambda d: d.locate([1, 2, 3]), ValueError, r"agents .*\(N, 2\), not \(3,\)"),
        (lambda d: d.locate(np.zeros((2, 2), complex)), TypeError, "complex128"),
        (lambda d: d.nearest(AGENTS, k=0), ValueError, "k is 0"),
        (lambda d: d.nearest(AGENTS, k=1.5), TypeError, "k must be an integer"),
        (lambda d: d.nearest("foes"), ValueError, "others, friends, enemies"),
        (lambda d: d.nearest(AGENTS, reach=-1), ValueError, "reach"),
        (lambda d: d.rasterize(8, 8, window=(0, 0, 0, 0)), ValueError, "window's width"),
        (lambda d: d.rasterize(8, 8, "colours"), ValueError, "regions, distances, borders"),
        (lambda d: d.rasterize(2**24, 2**24), MemoryError, "allocate"),
        (lambda d: vf.Context(threads=-1), ValueError, "threads is -1"),
        (lambda d: vf.Context(device="no such device"), RuntimeError, "no such device"),
    ],
)
def test_bad_input_names_its_cause(call, error, words):
    with pytest.raises(error, match=words):
        call(vf.Diagram(SITES))
