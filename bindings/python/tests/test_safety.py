"""No program may crash or hang the interpreter, however it misuses the package."""

import contextlib
import copy
import gc
import inspect
import itertools
import os
import random
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import SQUARE, lattice, run_alone, scattered, squared_distances, two_rooms

import voroflood as vf

SITES = scattered(30, side=9) + 0.5
forks = pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")


def new_world():
    """One of each object, and a call on each."""
    context = vf.Context("cpu", threads=2)
    diagram = vf.Diagram(SITES, context=context)
    graph, ground = vf.Graph(diagram), vf.Map(two_rooms(), context=context)
    flood, recorder = vf.Flood(ground, SITES), vf.Recorder(1 << 16, threads=1)
    vf.Diagram(SITES, context=recorder)
    recorder.end_frame(1)
    return [
        (context, lambda it: it.backend.threads),
        (diagram, lambda it: it.locate(SITES)),
        (graph, lambda it: it.edges()),
        (vf.Roadmap(graph), lambda it: it.route(SITES[0], SITES[1]).points),
        (vf.Network(graph), lambda it: it.route(SITES[0], SITES[1]).points),
        (ground, lambda it: it.route((1, 1), (19, 1)).points),
        (flood, lambda it: it.read().costs),
        (vf.Crowd(SITES.copy(), map=ground, floods=[flood]), lambda it: it.step(0.1)),
        (recorder, lambda it: it.set_name("site", 1, "keep")),
        (vf.Recording(recorder.take()), lambda it: it.calls(1)[0].kind),
        (vf.Terrain(plan_size=32, region_size=4000, context=context), lambda it: it.towns),
    ]


@pytest.mark.parametrize("seed", range(6))
def test_objects_close_in_any_order_and_arrays_outlive_them(seed):
    world = new_world()
    answers = [call(it) for it, call in world]
    kept = copy.deepcopy(answers)
    left = random.Random(seed).sample(range(len(world)), len(world))
    while left:
        it, call = world[left.pop()]
        it.close()
        it.close()
        with pytest.raises(ValueError, match="is closed"):
            call(it)
        for index in left:
            it, call = world[index]
            np.testing.assert_equal(call(it), kept[index])
    np.testing.assert_equal(answers, kept)


def test_a_finalizer_in_a_cycle_may_use_its_objects():
    answers = []

    class Game:
        def __del__(self):
            answers.extend(call(it) for it, call in self.world)

    game = Game()
    game.world, game.itself = new_world(), game
    del game
    gc.collect()
    np.testing.assert_equal(answers, [call(it) for it, call in new_world()])


@pytest.mark.skipif(sys.platform != "linux", reason="this counts threads in /proc")
def test_dropping_the_last_object_ends_its_contexts_threads():
    run_alone("""
        import os, time
        def thread_count(): return len(os.listdir("/proc/self/task"))
        before = thread_count()
        flood = vf.Flood(vf.Map([[0]], context=vf.Context("cpu", threads=5)), [])
        assert thread_count() == before + 4
        del flood
        while thread_count() > before: time.sleep(0.01)
    """)


def test_objects_are_initialised_exactly_once():
    for it, call in new_world():
        before = call(it)
        with pytest.raises(TypeError, match="twice"):
            it.__init__(*[SITES[:2]] * len(required_parameters(it.__init__)))
        np.testing.assert_equal(call(it), before)
        with pytest.raises((ValueError, AttributeError)):
            call(object.__new__(type(it)))
        if not isinstance(it, vf.Diagram | vf.Graph):
            with pytest.raises(TypeError, match="cannot be copied"):
                copy.copy(it)


def required_parameters(function):
    parameters = inspect.signature(function).parameters.values()
    return [p for p in parameters if p.default is p.empty and p.kind is p.POSITIONAL_OR_KEYWORD]


def test_any_argument_gives_an_answer_or_an_exception():
    world = [it for it, _ in new_world()]
    # Ids in the millions are allowed, and would only test the machine's memory.
    numbers = [0, 1, 3, -1, 2**31, 2**32 - 1, 2**64, 0.5, 1e30, 1e-30, np.nan, np.inf]
    shapes = [(0,), (2,), (4,), (30,), (0, 2), (30, 2), (12, 20), (2, 2, 2)]
    arrays = [np.full(shape, value) for shape in shapes for value in (1, -1, 2.5, np.nan)]
    others = [None, "enemies", object(), [], (1, 2), (0, 0, 9, 9), SITES, *world]
    rng, answered = random.Random(1), 0
    methods = [
        getattr(it, name)
        for it in world
        for name, _ in inspect.getmembers(type(it), inspect.isfunction)
        if not name.startswith("_") and name not in ("close", "save")
    ]
    for function in [*methods, vf.layout, *(type(it) for it in world[1:-3])]:
        required = [p.name for p in required_parameters(function)]
        optional = [name for name in inspect.signature(function).parameters if name not in required]
        optional += ["reach", "teams", "skips", "radii", "clearance"]
        for _ in range(400):
            names = required + rng.sample(optional, rng.randrange(2))
            arguments = {name: rng.choice(rng.choice([numbers, arrays, others])) for name in names}
            if names and "steps" in names[-1]:  # Billions of them would only take long.
                arguments[names[-1]] = rng.choice([0, 1, -1, 0.5])
            with contextlib.suppress(ValueError, TypeError), np.errstate(all="ignore"):
                function(**arguments)
                answered += 1
    assert answered > 2000


def in_threads(*loops, seconds=0.5):
    """Calls each function over and over on a thread of its own."""
    end = time.monotonic() + seconds

    def repeat(loop):
        for turn in itertools.count():
            loop(turn)
            if time.monotonic() > end and turn > 3:
                return

    with ThreadPoolExecutor(len(loops)) as pool:
        list(pool.map(repeat, loops))


def test_a_query_sees_one_set_of_sites_or_the_other():
    sets, agents = [scattered(10, 1), scattered(3000, 2)], scattered(300, 3)
    expected = [squared_distances(agents, sites).argmin(axis=1).tolist() for sites in sets]
    diagram = vf.Diagram(sets[0], bounds=SQUARE)

    def query(_):
        assert diagram.locate(agents).tolist() in expected
        assert diagram.count_agents(agents).sum() == len(agents)
        assert len(diagram.nearest("others")[1]) in (10, 3000)

    in_threads(lambda turn: diagram.set_sites(sets[turn % 2]), query, query)


def test_a_query_sees_one_origin_or_the_other():
    sets = [scattered(10, 1) + np.array(far) for far in (0.1, 1e7 + 0.1)]
    agents = np.concatenate(sets)
    diagram = vf.Diagram(sets[0])

    def query(_):
        distances = diagram.distances(agents)
        assert distances.min() < 1e-4 and distances.max() > 1e7
        sites = vf.Graph(diagram).sites
        assert min(np.abs(sites - each).max() for each in sets) < 1e-4

    in_threads(lambda turn: diagram.set_sites(sets[turn % 2]), query, query, seconds=0.2)


def test_threads_edit_and_query_graphs_and_maps_at_once():
    diagram, ground = vf.Diagram(SITES, bounds=(0, 0, 20, 12)), vf.Map(two_rooms())
    graph, flood = vf.Graph(diagram), vf.Flood(ground, [[18, 2]])
    crowd, roadmap = (
        vf.Crowd(SITES.copy(), radii=0.1, map=ground, floods=[flood]),
        vf.Roadmap(graph),
    )

    def edit(turn):
        graph.remove(graph.insert((turn % 20, 5.5)))
        ground.place_obstacle(turn % 3, (12 + turn % 5, 4, 13 + turn % 5, 5))
        diagram.set_sites(SITES[: 5 + turn % 20])
        crowd.avoid_queues()
        crowd.speeds = 1 + turn % 2

    def query(_):
        assert graph.cells()[0]["area"].sum() == pytest.approx(240)
        assert roadmap.route((1, 1), (19, 11))
        assert vf.Network(graph).route((1, 1), (19, 11), kind="cells")
        assert ground.route((1, 1), (19, 1))
        assert vf.Flood(ground, [[1, 1]]).locate([[19, 1]]).regions == 0
        assert graph.best_discs(2, within=flood)["count"] > 0
        assert ground.nearest_in_sight(diagram, "others")[1].min() >= 0
        crowd.step(0.1)

    in_threads(edit, edit, query, query, seconds=1)


def test_closing_during_calls_only_stops_later_ones():
    for it, call in new_world():

        def use(_, it=it, call=call):
            try:
                call(it)
            except ValueError as error:
                assert "is closed" in str(error)

        in_threads(use, use, lambda turn, it=it: turn == 3 and it.close(), seconds=0.03)


@pytest.mark.parametrize(
    "call",
    [
        "diagram.locate(points)",
        "diagram.borders(points)",
        "diagram.nearest(points, 3)",
        "diagram.within(points, reach=0.3)",
        "vf.Graph(vf.Diagram(points[:2000], bounds=(0, 0, 64, 64))).edges()",
        "vf.Diagram(few, teams=ids, active=ids, radii=values).nearest('enemies')",
        "vf.Flood(vf.Map(costs=values.reshape(64, 64)), [[1, 1]]).read()",
        "ground.cast(points, points[::-1].copy())",
        "flood.locate(points)",
        "ground.nearest_in_sight(diagram, few, reach=values)",
        "vf.Crowd(few, radii=values, active=ids, flood_ids=ids, map=ground, floods=[flood]).step(0.1)",
        "vf.Crowd(few[:300], radii=0.1, map=ground).form_up((30, 30))",
        "terrain.sample(points)",
    ],
)
def test_another_thread_may_write_to_an_argument(call):
    run_alone(f"""
        import contextlib, threading, time
        points = np.random.default_rng(0).uniform(0, 64, (50_000, 2)).astype(np.float32)
        few, ids, values = points[:4096], np.ones(4096, np.int32), np.full(4096, 0.1, np.float32)
        diagram, ground = vf.Diagram(few), vf.Map(np.eye(64))
        flood, terrain = vf.Flood(ground, [[5, 1]]), vf.Terrain(plan_size=32)

        def scribble(kept=(points.copy(), ids.copy(), values.copy())):
            while True:
                for bad in np.nan, 1e30, -np.inf, 63:
                    points[::7], ids[::7], values[::7] = bad, -99, bad
                    time.sleep(0.0002)
                    points[:], ids[:], values[:] = kept
                    time.sleep(0.0002)

        threading.Thread(target=scribble, daemon=True).start()
        end = time.monotonic() + 0.3
        while time.monotonic() < end:
            with contextlib.suppress(ValueError):
                {call}
    """)


def test_a_call_lets_other_threads_run_and_read():
    diagram = vf.Diagram(lattice(100), context=vf.Context("cpu", threads=1))
    entered, order = threading.Event(), []

    class Agents:
        def __array__(self, dtype=None, copy=None):
            entered.set()
            return scattered(200_000, side=1000)

    def long_call():
        diagram.nearest(Agents(), k=16)
        order.append("long")

    interval = sys.getswitchinterval()
    sys.setswitchinterval(100)  # Only a thread that lets go of the GIL gives another a turn.
    try:
        thread = threading.Thread(target=long_call)
        thread.start()
        entered.wait()
        time.sleep(0.02)
        diagram.locate(SITES)
        order.append("short")
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert order == ["short", "long"]


def test_an_edit_from_inside_a_call_is_refused():
    diagram = vf.Diagram(SITES)

    class Meddler:
        def __array__(self, dtype=None, copy=None):
            diagram.set_sites(scattered(1000))

    with pytest.raises(RuntimeError, match="in use"):
        diagram.nearest("others", reach=Meddler())
    assert len(diagram) == len(SITES)


def test_a_list_needs_a_reach():
    diagram = vf.Diagram(SITES)
    for call in (
        diagram.pairs_within,
        lambda: diagram.pairs_within(2),
        lambda: diagram.within(SITES),
    ):
        with pytest.raises(TypeError, match="reach=2"):
            call()


@forks
def test_an_interrupt_stops_a_relaxation():
    run_alone("""
        import contextlib, signal
        graph = vf.Graph([[0, 0], [1, 2], [3, 1]])
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        with contextlib.suppress(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.02)
            graph.relax(2**32 - 1)
    """)


@forks
def test_interrupts_leave_no_lock_held():
    run_alone("""
        import contextlib, signal
        sets = [np.full((count, 2), place) for count, place in [(1, 0), (200, 0), (9, 1e7)]]
        diagram = vf.Diagram(sets[0])
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        for turn in range(2000):
            with contextlib.suppress(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_REAL, 1e-6 * (1 + turn % 397))
                while True:
                    for sites in sets:
                        diagram.set_sites(sites)
                        diagram.locate(sets[0])
            with contextlib.suppress(ValueError):
                assert any(np.array_equal(diagram.sites, sites) for sites in sets)
                assert len(diagram) == len(diagram.sites)
    """)


@forks
def test_forked_workers_use_what_they_inherit_and_make_their_own():
    run_alone("""
        import multiprocessing, threading
        points = np.random.default_rng(0).uniform(0, 100, (200_000, 2))
        context = vf.Context(threads=3)
        diagram = vf.Diagram(points[:999], context=context)
        expected = diagram.locate(points)

        def work(_):
            own = vf.Diagram(points[:999], context=vf.Context())
            return all(np.array_equal(it.locate(points), expected) for it in (diagram, own))

        def edit():
            while True:
                diagram.set_sites(points[:999])
                diagram.locate(points)

        threading.Thread(target=edit, daemon=True).start()
        with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
            assert all(pool.map(work, range(8), chunksize=1))
    """)


@forks
def test_a_forked_child_is_told_that_the_device_is_gone():
    run_alone("""
        import os, sys
        diagram = vf.Diagram([[0, 0]], context=vf.Context("opencl"))
        if os.fork():
            sys.exit(os.wait()[1] != 0)
        for call in lambda: diagram.locate([[1, 1]]), lambda: vf.Context("opencl"):
            try:
                call()
                os._exit(1)
            except RuntimeError as error:
                assert "fork" in str(error)
        del diagram
        os._exit(0)
    """)


def test_the_interpreter_exits_amid_calls():
    run_alone("""
        import threading, time
        ground = vf.Map(np.zeros((300, 300)))
        flood, cycle = vf.Flood(ground, [[1, 1]]), [vf.Flood(ground, [])]
        cycle.append(cycle)

        def loop():
            while True:
                flood.set_sites([[5, 5]])
                vf.Diagram([[0, 0], [1, 1]]).rasterize(1000, 1000)

        for _ in range(3):
            threading.Thread(target=loop, daemon=True).start()
        time.sleep(0.1)
    """)
