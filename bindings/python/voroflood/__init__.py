"""Exact Voronoi diagrams, routes, floods, crowds and terrain on NumPy arrays.

>>> diagram = Diagram([[0, 0], [10, 0]])
>>> diagram.locate([[1, 1], [9, 9]]).tolist()
[0, 1]
"""

from ._c import lib as _lib
from ._calls import text as _text
from ._context import Backend, Context
from ._crowd import Crowd
from ._diagram import Diagram, Filters, Roster, Warp
from ._flood import Flood, FloodFields
from ._graph import Graph, layout
from ._map import Map
from ._networks import Network, Roadmap
from ._recording import Call, Difference, Recorder, Recording
from ._routes import Route, RouteOptions
from ._terrain import BIOMES, COVERS, Terrain

__version__ = _text(_lib.vf_version())

__all__ = [
    "BIOMES",
    "COVERS",
    "Backend",
    "Call",
    "Context",
    "Crowd",
    "Diagram",
    "Difference",
    "Filters",
    "Flood",
    "FloodFields",
    "Graph",
    "Map",
    "Network",
    "Recorder",
    "Recording",
    "Roadmap",
    "Roster",
    "Route",
    "RouteOptions",
    "Terrain",
    "Warp",
    "layout",
]
