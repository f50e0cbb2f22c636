import numpy as np
import pytest
from support import pixel_centres

import voroflood as vf

LAYERS = ["heights", "regions", "biomes", "weights", "flows", "water_depths"]


@pytest.fixture(scope="module")
def terrain():
    return vf.Terrain(3, plan_size=128)


def test_tiles_fit_the_whole_and_its_samples(terrain):
    whole = terrain.tile(40, 30, LAYERS)
    part = terrain.tile(40, 30, LAYERS, window=(5, 7, 11, 3))
    samples = terrain.sample(pixel_centres(40, 30, (0, 0, 16384, 16384)), LAYERS)
    for layer in LAYERS:
        assert np.array_equal(part[layer], whole[layer][7:10, 5:16])
        assert np.array_equal(samples[layer].reshape(whole[layer].shape), whole[layer])
    assert np.all(whole["weights"].sum(axis=2) == 255)
    assert whole["weights"].shape[2] == len(vf.COVERS)
    assert np.array_equal(whole["biomes"] == vf.BIOMES.index("sea"), whole["heights"] < 0)
    assert np.allclose(np.linalg.norm(terrain.tile(9, 9, "normals")["normals"], axis=2), 1)
    low, high = terrain.height_range
    assert low <= whole["heights"].min() < 0 < whole["heights"].max() <= high


def test_places_lie_on_the_ground(terrain):
    towns, roads, points = terrain.towns, terrain.roads, terrain.waypoints
    assert len(towns) > 1
    assert all(name.istitle() for name in towns["name"])
    assert np.allclose(terrain.sample(towns["position"])["heights"], towns["height"], atol=2)
    assert np.allclose(points["position"][roads["first_point"]], towns["position"][roads["from"]])
    assert {"ocean", "island"} <= set(terrain.features["kind"])
    assert set(terrain.regions["biome"]) <= set(vf.BIOMES)
    assert terrain.realms["capital"].max() < len(towns)
    for river in terrain.rivers:
        bed = points["height"][river["first_point"] :][: river["point_count"]]
        assert bed[0] >= bed[-1]


def test_a_mask_paints_the_land_and_a_town_keeps_its_name():
    north = np.indices((8, 8))[0] >= 4
    terrain = vf.Terrain(plan_size=64, land_mask=north, towns={"Åsgård": (8000, 12000)})
    south_and_north = terrain.sample([[8000, 3000], [8000, 12000]])["heights"]
    assert south_and_north[0] < 0 < south_and_north[1]
    assert terrain.towns["name"][0] == "Åsgård"


def test_painted_mountains_and_heights_rise_where_they_are_painted():
    east = np.indices((8, 8))[1] >= 4
    for painted in {"mountain_mask": east, "land_mask": [[1]]}, {"heightmap": 10 + 500 * east}:
        heights = vf.Terrain(plan_size=64, **painted).tile(16, 16)["heights"]
        assert heights[:, 10:].mean() > 2 * heights[:, :6].mean()
