import numpy as np
import pytest
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import pdist
from support import UNIT, lattice, squared_distances, two_rooms

import voroflood as vf


@pytest.mark.parametrize("far", [0, 1e7 + 0.3])
def test_agents_cross_a_circle_without_touching(far):
    turns = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    ring = 10 * np.column_stack([np.cos(turns), np.sin(turns)])
    crowd = vf.Crowd(far + ring, goals=far - ring)
    for _ in range(600):
        before = crowd.positions.copy()
        crowd.step(0.1)
        assert pdist(crowd.positions).min() >= 0.999
        assert np.allclose(crowd.positions - before, 0.1 * crowd.velocities, atol=1e-4)
    assert np.abs(crowd.positions - crowd.goals).max() < 0.5
    assert crowd.time == pytest.approx(60)


def test_a_crowd_follows_its_floods_through_a_door():
    ground = vf.Map(two_rooms())
    floods = [vf.Flood(ground, [site], radius=0.3) for site in [(18, 2), (2, 10)]]
    crowd = vf.Crowd(
        lattice(3, 1) + 2, radii=0.3, map=ground, floods=floods, flood_ids=[0] * 7 + [1, -1]
    )
    del floods
    for step in range(500):
        if step % 30 == 0:
            crowd.avoid_queues()
        crowd.step(0.1)
        assert min(map(ground.clearance_at, crowd.positions)) >= 0.299
    assert np.all(crowd.positions[:7, 0] > 15)
    assert np.allclose(crowd.positions[7], (2, 10), atol=1)
    assert crowd.positions[8, 1] < 6


def test_a_step_moves_the_callers_own_records():
    units = np.zeros(3, UNIT)
    units["alive"], units["y"], units["size"] = True, [0, 10, 20], 0.5
    crowd = vf.Crowd(units, wanted=(1, 0), radii=units["size"], active=units["alive"])
    units["alive"][1] = False
    crowd.holding[2] = True
    for _ in range(30):
        crowd.step(0.1)
    assert units["x"][0] > 2
    assert units["x"][1:].tolist() == [0, 0]
    crowd.radii = [0.5, 0.5, -1]
    with pytest.raises(ValueError, match="agent 2 has a radius"):
        crowd.step(0.1)


def test_a_crowd_in_whole_survey_metres_walks_as_one_at_the_origin():
    def walked(crowd):
        start = crowd.positions.copy()
        for _ in range(50):
            crowd.step(0.04)
        return crowd.positions - start

    near = lattice(3, 2).astype(int)
    far = near + (512_345, 5_412_345)
    expected = walked(vf.Crowd(near, goals=near + 9))
    waiting, sent = vf.Crowd(far, goals=far + 9, active=False), vf.Crowd(near)
    waiting.active = True
    sent.positions, sent.goals = far, far + 9
    for crowd in vf.Crowd(far, goals=far + 9), waiting, sent:
        assert np.allclose(walked(crowd), expected, atol=1e-3)
    sent.positions = near
    assert np.allclose(sent.goals, far + 9, rtol=0, atol=0.5)


def test_floats_move_in_place_whatever_the_goals_are():
    own = lattice(2, 2) + 1000
    vf.Crowd(own, goals=(1010.3, 1010.3)).step(1)
    assert np.all(own > lattice(2, 2) + 1000)


def test_goals_set_from_positions_are_their_own_array():
    crowd = vf.Crowd(lattice(3, 2))
    crowd.goals = crowd.positions
    crowd.form_up((100, 100))
    assert np.array_equal(crowd.positions, lattice(3, 2))


def test_read_only_positions_are_copied():
    frozen = np.frombuffer(bytes(8), np.float32).reshape(1, 2)
    crowd = vf.Crowd(frozen, wanted=(1, 0))
    crowd.step(1)
    assert frozen[0, 0] == 0 < crowd.positions[0, 0]


@pytest.mark.parametrize("shape", ["blob", "line", "box"])
def test_a_formation_shares_its_places_out_at_the_least_cost(shape):
    crowd = vf.Crowd(lattice(5, 2))
    crowd.form_up((40, 30), shape, selection=range(20))
    places = crowd.goals[:20]
    assert pdist(places).min() >= 1.249
    assert np.allclose(places.mean(axis=0), (40, 30), atol=1)
    squares = squared_distances(crowd.positions[:20], places)
    assert np.trace(squares) == pytest.approx(squares[linear_sum_assignment(squares)].sum())
    assert np.array_equal(crowd.goals[20:], crowd.positions[20:])
    with pytest.raises(ValueError, match=r"selection\[1\] is 4294967296"):
        crowd.form_up((0, 0), selection=[1, 2**32])
