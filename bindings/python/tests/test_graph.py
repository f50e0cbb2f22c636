import numpy as np
import pytest
from scipy import sparse, spatial
from support import SQUARE, scattered, squared_distances, two_rooms

import voroflood as vf

SITES = scattered(150)


def graph_of(sites=SITES, bounds=SQUARE, **roster):
    return vf.Graph(vf.Diagram(sites, bounds=bounds, **roster))


def area_of(polygon):
    x, y = polygon.astype(float).T
    return (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2


def test_triangles_hull_and_edges_agree_with_scipy():
    graph = graph_of(bounds=(-1e6, -1e6, 1e6, 1e6))

    def as_set(rows):
        return set(map(frozenset, np.asarray(rows).tolist()))

    assert as_set(graph.triangles()["sites"]) == as_set(spatial.Delaunay(SITES).simplices)
    assert set(graph.hull()) == set(spatial.ConvexHull(SITES).vertices)
    edges = graph.edges()
    pairs = np.column_stack([edges["site_a"], edges["site_b"]])
    assert as_set(pairs) == as_set(spatial.Voronoi(SITES).ridge_points)

    matrix = sparse.csr_array(graph.adjacency())
    assert np.array_equal(matrix[edges["site_b"], edges["site_a"]], edges["site_distance"])
    assert set(graph.neighbours(7)) == set(matrix[[7]].indices)


def test_cells_tile_the_bounds():
    graph = graph_of()
    cells, corners = graph.cells()
    assert cells["area"].sum() == pytest.approx(100 * 100)
    assert np.allclose(graph.densities(), 1 / cells["area"])
    for site, cell in enumerate(cells):
        polygon = corners[cell["first_corner"] :][: cell["corner_count"]]
        assert np.array_equal(polygon, graph.polygon(site))
        assert area_of(polygon) == pytest.approx(cell["area"], rel=1e-4)


def test_an_edited_graph_equals_a_fresh_one():
    graph = graph_of()
    assert graph.insert((50, 50)) == len(SITES)
    graph.move(3, np.array([1.5, 2.5]))
    graph.set_radius(4, 6)
    around = set(graph.neighbours(9))
    graph.remove(9)
    assert around <= set(graph.changes())

    sites = np.vstack([SITES, (50, 50)])
    sites[3], sites[9] = (1.5, 2.5), np.nan
    ids = np.arange(len(sites))
    assert np.array_equal(graph.sites, sites, equal_nan=True)
    assert np.array_equal(
        graph.edges(), graph_of(sites, active=ids != 9, radii=6 * (ids == 4)).edges()
    )
    assert graph.diagram().locate([[50, 50]]) == len(SITES)
    with pytest.raises(ValueError, match="9"):
        graph.polygon(9)


def test_relaxing_moves_sites_to_their_centroids():
    graph = graph_of()
    centroids = graph.cells()[0]["centroid"]
    graph.relax()
    assert np.array_equal(graph.sites, centroids)


def test_fitted_radii_give_each_cell_its_share():
    graph, shares = graph_of(SITES[:20]), np.arange(1, 21)
    graph.fit_radii(shares)
    assert np.allclose(graph.cells()[0]["area"], 1e4 * shares / shares.sum(), rtol=0.01)
    assert graph.radii.max() > 0


def test_discs_hold_what_they_say():
    graph = graph_of()
    best = graph.best_discs(10, count=3)
    covered = np.sqrt(squared_distances(best["centre"], SITES)) <= 10
    assert (
        best["count"][0] == covered[0].sum() >= (squared_distances(SITES, SITES) < 99).sum(1).max()
    )
    assert best["count"].sum() == covered.any(axis=0).sum()
    assert graph.smallest_circles(2**32 - 1)["radius"][0] == graph.triangles()["radius"].min()

    centre, radius = graph.largest_empty_circle()
    assert np.sqrt(squared_distances([centre], SITES).min()) == pytest.approx(radius, rel=1e-5)
    assert np.sqrt(squared_distances(scattered(2000, 1), SITES).min(axis=1)).max() <= radius


@pytest.mark.parametrize("far", [0, 1e7 + 0.3])
def test_a_flood_keeps_discs_to_its_ground(far):
    flood = vf.Flood(vf.Map(two_rooms(), origin=(far, far)), [[far + 3, far + 3]], radius=1.2)
    sites = np.array([[2.1, 2], [15, 5], [15.5, 5], [15, 5.5]]) + far
    graph = graph_of(sites, np.array([0, 0, 20, 12]) + far)
    assert graph.best_discs(1)["count"] == 3
    assert graph.best_discs(1, within=flood)["count"] == 1
    assert 0 < graph.largest_empty_circle(within=flood)[0][0] - far < 10


def test_layouts_follow_a_density_and_keep_their_spacing():
    sites = vf.layout(300, SQUARE, "poisson", seed=1)
    assert spatial.distance.pdist(sites).min() >= 0.75 * np.sqrt(1e4 / 300)
    assert np.all(vf.layout(50, SQUARE, density=[[0, 0], [0, 1]]) >= 50)
