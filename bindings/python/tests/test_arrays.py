import copy
import shutil
import subprocess
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from support import SQUARE, UNIT, lattice, scattered, squared_distances

import voroflood as vf

SITES, AGENTS = scattered(50), scattered(20_000, seed=1)


def as_records(dtype):
    records = np.zeros(len(AGENTS), dtype)
    records["x"], records["y"] = AGENTS.T
    return records


def read_only(array):
    return np.frombuffer(array.tobytes(), array.dtype).reshape(array.shape)


IN_PLACE = {
    "packed": AGENTS,
    "read-only": read_only(AGENTS),
    "every other row": np.repeat(AGENTS, 2, axis=0)[::2],
    "two of four columns": np.hstack([AGENTS[:, :1], AGENTS, AGENTS[:, :1]])[:, 1:3],
    "records": as_records(UNIT),
    "a memoryview": memoryview(AGENTS),
}
COPIED = {
    "doubles": AGENTS.astype(float),
    "lists": AGENTS.tolist(),
    "reversed rows": AGENTS[::-1].copy()[::-1],
    "reversed columns": AGENTS[:, ::-1].copy()[:, ::-1],
    "by columns": np.asfortranarray(AGENTS),
    "big-endian": AGENTS.astype(">f4"),
    "unaligned": np.frombuffer(b"." + AGENTS.tobytes(), np.float32, offset=1).reshape(-1, 2),
    "unaligned records": as_records([("alive", "?"), ("x", "f4"), ("y", "f4")]),
    "records with y first": as_records([("y", "f4"), ("x", "f4")]),
    "records of doubles": as_records([("x", "f8"), ("y", "f8")]),
    "a DataFrame": pd.DataFrame(AGENTS),
    "a DataFrame with y first": pd.DataFrame({"y": AGENTS[:, 1], "x": AGENTS[:, 0]}),
    "a DataFrame with names": pd.DataFrame(as_records(UNIT)).assign(name="Ada").convert_dtypes(),
    "nothing masked": np.ma.array(AGENTS),
    "no record masked": np.ma.array(as_records(UNIT)),
}


@pytest.mark.parametrize("name", IN_PLACE | COPIED)
def test_every_layout_gives_the_same_answers(name):
    regions = vf.Diagram(SITES).locate((IN_PLACE | COPIED)[name])
    assert np.array_equal(regions, squared_distances(AGENTS, SITES).argmin(axis=1))


@pytest.mark.parametrize("name", IN_PLACE)
def test_only_the_answers_are_allocated(name):
    diagram = vf.Diagram(SITES)
    tracemalloc.start()
    regions = diagram.locate(IN_PLACE[name])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < regions.nbytes + 10_000


def test_masked_values_are_refused():
    hidden = np.ma.masked_equal([[1, 2], [3, -999]], -999)
    records = np.ma.array(as_records(UNIT))
    records["y"][7] = np.ma.masked
    for call in vf.Diagram, vf.Diagram(SITES).locate, vf.Crowd, vf.Map:
        with pytest.raises(ValueError, match=r"\[1, 1\] is masked"):
            call(hidden)
    with pytest.raises(ValueError, match=r"teams\[1\] is masked"):
        vf.Diagram(SITES[:2], teams=hidden[1])
    with pytest.raises(ValueError, match=r"agents.y\[7\] is masked"):
        vf.Diagram(SITES).locate(records)


def test_a_stride_of_zero_repeats_its_row():
    diagram = vf.Diagram(np.broadcast_to(SITES[0], (9, 2)), teams=np.broadcast_to(3, 9))
    assert (
        diagram.count_within(np.broadcast_to(SITES[0], (5, 2)), reach=0, teams=[3]).tolist()
        == [9] * 5
    )
    with pytest.raises(MemoryError):
        diagram.locate(np.broadcast_to(SITES[0], (2**50, 2)))


SURVEY = np.array([512_345.678, 5_412_345.678])


def survey_points(count, seed):
    return SURVEY + np.random.default_rng(seed).uniform(0, 5, (count, 2))


def test_doubles_far_from_the_origin_keep_their_digits():
    sites, agents = survey_points(300, 1), survey_points(1000, 2)
    diagram = vf.Diagram(sites)
    assert np.array_equal(diagram.locate(agents), squared_distances(agents, sites).argmin(axis=1))
    assert np.abs(vf.Graph(diagram).sites - sites).max() < 1e-6

    later = vf.Diagram([], bounds=diagram.bounds)
    later.set_sites(sites)
    assert np.abs(later.sites - sites).max() < 1e-6


@pytest.mark.parametrize("kind", [float, int])
def test_sites_in_whole_metres_leave_agents_their_digits(kind):
    sites, agents = (np.round(SURVEY) + lattice(3, 2)).astype(kind), survey_points(1000, 2)
    expected = squared_distances(agents, sites).argmin(axis=1)
    assert np.array_equal(vf.Diagram(sites).locate(agents), expected)


@pytest.mark.parametrize("bounds", [None, SQUARE])
def test_the_origin_follows_new_sites(bounds):
    diagram = vf.Diagram(SITES, bounds=bounds)
    graph, active = vf.Graph(diagram), np.arange(300) > 0
    for place in SURVEY, (0, 0), -SURVEY, (13.4, 52.5), (0, 0):
        sites, agents = (survey_points(n, n) - SURVEY + place for n in (300, 1000))
        sites[0] = diagram.sites[0]
        diagram.set_sites(sites, active=active)
        for it in diagram, copy.copy(diagram):
            assert np.array_equal(
                it.locate(agents), 1 + squared_distances(agents, sites[1:]).argmin(1)
            )
            assert np.abs(it.sites[1:] - sites[1:]).max() < 1e-5
        if bounds:
            assert diagram.bounds == pytest.approx(bounds, abs=0.5)
        elif place is SURVEY:
            assert diagram.bounds == vf.Diagram(sites[1:]).bounds
    assert np.array_equal(graph.sites, SITES)

    with pytest.raises(ValueError, match="team"):
        diagram.set_sites(sites + SURVEY, teams=99)
    assert np.abs(diagram.sites[1:] - sites[1:]).max() < 1e-5


@pytest.mark.skipif(not shutil.which("voroflood"), reason="the command line is not on the PATH")
@pytest.mark.parametrize(
    "sites",
    [
        survey_points(60, 1),
        survey_points(60, 1) - (SURVEY[0], 0),
        np.round(survey_points(60, 1) - SURVEY + (900, -9000)),
        survey_points(60, 1) * (1, 0),
        survey_points(1, 1),
        survey_points(60, 1) - SURVEY + 85,
        np.float32([[2.0**40, 2.0**40]]),
    ],
)
def test_results_equal_the_command_lines(sites, tmp_path):
    agents = sites[0] + np.random.default_rng(3).uniform(-3, 3, (200, 2))
    np.save(tmp_path / "sites.npy", sites)
    np.save(tmp_path / "agents.npy", agents)

    def run(command):
        return subprocess.check_output(["voroflood", *command.split()], cwd=tmp_path, text=True)

    def table(command):
        return np.loadtxt(run(command).splitlines(), delimiter=",", skiprows=1, ndmin=2)

    diagram = vf.Diagram(sites)
    located = table("locate sites.npy agents.npy")
    assert np.array_equal(diagram.locate(agents), located[:, 1])
    assert np.array_equal(diagram.distances(agents), located[:, 2].astype(np.float32))
    run("raster sites.npy --size 50x40 --field distance -o raster.npy")
    assert np.array_equal(diagram.rasterize(50, 40, "distances"), np.load(tmp_path / "raster.npy"))
    centroids = vf.Graph(diagram).cells()[0]["centroid"]
    printed = table("graph sites.npy --table cells")[:, 2:]
    assert np.allclose(centroids, printed.astype(centroids.dtype), rtol=1e-13, atol=1e-5)


@pytest.mark.skipif(not shutil.which("voroflood"), reason="the command line is not on the PATH")
def test_a_crowd_has_the_command_lines_bytes(tmp_path):
    starts = lattice(6, 1.5)
    goals = starts[::-1] + 3
    table = pd.DataFrame(np.hstack([starts, goals]), columns=["x", "y", "goal_x", "goal_y"])
    table.to_csv(tmp_path / "agents.csv")
    command = "voroflood crowd agents.csv --seconds 10 --step 0.125 -o tracks.npy"
    subprocess.run(command.split(), cwd=tmp_path, check=True)
    crowd = vf.Crowd(table, goals=goals)
    for expected in np.load(tmp_path / "tracks.npy"):
        assert crowd.positions.tobytes() == expected.tobytes()
        crowd.step(0.125)
