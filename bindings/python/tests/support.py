"""Seeded inputs, brute force, and a way to run a program that might crash."""

import subprocess
import sys
import textwrap

import numpy as np

SQUARE = (0, 0, 100, 100)
UNIT = np.dtype(
    [("alive", "?"), ("x", "f4"), ("y", "f4"), ("team", "i2"), ("size", "f4")], align=True
)


def scattered(count, seed=0, side=100):
    return np.random.default_rng(seed).uniform(0, side, (count, 2)).astype(np.float32)


def lattice(side, step=10):
    return np.array([(x, y) for y in range(side) for x in range(side)], np.float32) * step


def squared_distances(agents, sites):
    return ((np.asarray(agents, float)[:, None] - np.asarray(sites, float)) ** 2).sum(axis=2)


def pixel_centres(width, height, area):
    x0, y0, x1, y1 = area
    x = x0 + (np.arange(width) + 0.5) * (x1 - x0) / width
    y = y0 + (np.arange(height) + 0.5) * (y1 - y0) / height
    return np.stack(np.meshgrid(x, y), axis=2).reshape(-1, 2).astype(np.float32)


def two_rooms():
    """12 rows of 20 cells, with a wall along column 10 that has a door in rows 8 and 9."""
    walls = np.zeros((12, 20), bool)
    walls[:, 10] = True
    walls[8:10, 10] = False
    return walls


def run_alone(program):
    """Runs a program in a process of its own, which must end well and say nothing."""
    source = "import numpy as np, voroflood as vf\n" + textwrap.dedent(program)
    command = [
        sys.executable,
        "-X",
        "faulthandler",
        "-W",
        "ignore::DeprecationWarning",
        "-c",
        source,
    ]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert (ended.returncode, ended.stderr) == (0, "")
