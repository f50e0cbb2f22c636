"""Terrain: a world that is planned once, and then sampled in tiles."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import (
    FLOAT,
    Array,
    Records,
    Window,
    copied,
    dtype_of,
    image,
    numbers,
    outputs,
    window_in,
)
from ._c import ffi, lib
from ._calls import Choices, check, expect, options
from ._context import Context, handle_of
from ._frame import Frame, sides_of
from ._object import Object, Rank, create

Layer: TypeAlias = Literal[
    "heights", "regions", "biomes", "weights", "slopes", "normals", "flows", "water_depths"
]

_LANDMASSES = Choices("landmass", "vf_landmass")

#: The names of the values in the layer "biomes", and of the last axis of the layer "weights".
BIOMES = tuple(Choices("biome", "vf_biome", but=("count", "any")))
COVERS = tuple(Choices("cover", "vf_cover", but=("count",)))

_WORDS = {"biome": BIOMES, "kind": tuple(Choices("kind", "vf_feature_kind"))}


class Terrain(Object):
    """A world in metres from (0, 0) to `extent`, made from a seed in a second or two.

    The keywords are the members of terrain.h's vf_terrain_options, and None leaves one to follow
    from the others. Masks and the heightmap are 2-D arrays over the whole world, with row 0 in the
    south; a mountain mask is from 0 to 1. `towns` maps names to places for towns of your own.

    Places are structured arrays. They refer to each other by index, with -1 for none.
    """

    def __init__(
        self,
        seed: int = 0,
        *,
        extent: tuple[float, float] = (16384, 16384),
        landmass: Literal["island", "continents", "archipelago"] = "island",
        min_height: float | None = None,
        max_height: float | None = None,
        sea_level: float = 0,
        mountain_level: float | None = None,
        region_size: float | None = None,
        plan_size: int = 1024,
        town_count: int | None = None,
        realm_count: int | None = None,
        organic_borders: bool = False,
        flat_tops: bool = False,
        variation: float = 0,
        land_mask: ArrayLike | None = None,
        mountain_mask: ArrayLike | None = None,
        heightmap: ArrayLike | None = None,
        towns: Mapping[str, ArrayLike] | None = None,
        context: Context | None = None,
    ) -> None:
        super().__init__()
        own_towns = [(Frame().point(name, at), _name(name)) for name, at in (towns or {}).items()]
        setup = options(
            lib.vf_terrain_options_default(),
            seed=seed,
            extent=Frame().point("extent", extent),
            landmass=_LANDMASSES[landmass],
            min_height=min_height,
            max_height=max_height,
            sea_level=sea_level,
            mountain_level=mountain_level,
            region_size=region_size,
            plan_size=plan_size,
            town_count=town_count,
            realm_count=realm_count,
            has_organic_borders=bool(organic_borders),
            has_flat_tops=bool(flat_tops),
            variation=variation,
            land_mask=_painted("land_mask", land_mask, np.dtype(np.bool_)),
            mountain_mask=_painted("mountain_mask", _as_bytes(mountain_mask), np.dtype(np.uint8)),
            heightmap=_painted("heightmap", heightmap, FLOAT),
            town_sites=ffi.new("vf_town_site[]", own_towns),
            town_site_count=len(own_towns),
        )
        home = handle_of(context)
        self._open(create("terrain", lib.vf_terrain_create, home, setup, rank=Rank.CONSTANT))

    def tile(
        self,
        width: int,
        height: int,
        layers: Iterable[Layer] = ("heights",),
        *,
        area: ArrayLike | None = None,
        window: Window | None = None,
        at_vertices: bool = False,
    ) -> dict[str, Array]:
        """Some layers of a picture of `area`, or else of the world. Row 0 is the southernmost.

        A `window` (column, row, width, height) gives only those pixels, so tiles have no seams.
        `at_vertices` samples a mesh whose first and last vertices are on the area's edges.
        """
        window = window_in(width, height, window)
        grid = width, height, (0, 0, 0, 0) if area is None else sides_of("area", area)
        arrays, out = outputs("vf_terrain_layers", _listed(layers), (window[3], window[2]))
        with self._read as terrain:
            check(lib.vf_terrain_tile(terrain, [(grid, window, bool(at_vertices))], out))
        return arrays

    def sample(self, points: ArrayLike, layers: Iterable[Layer] = ("heights",)) -> dict[str, Array]:
        """Some layers at (N, 2) points."""
        given = Frame().snapshot("points", points)
        arrays, out = outputs("vf_terrain_layers", _listed(layers), given[1])
        with self._read as terrain:
            check(lib.vf_terrain_sample(terrain, given, out))
        return arrays

    @property
    def height_range(self) -> tuple[float, float]:
        """No ground is outside these."""
        with self._read as terrain:
            plan = lib.vf_terrain_contents(terrain)
            return plan.options.min_height, plan.options.max_height

    @property
    def regions(self) -> Records:
        """`site`, `height`, `moisture`, `biome`, `feature`, `range`, `name` and `realm`."""
        return self._places("region")

    @property
    def features(self) -> Records:
        """Oceans, lakes, islands and ranges: `kind`, `position`, `area`, `name`, `level`."""
        return self._places("feature")

    @property
    def towns(self) -> Records:
        """`position`, `region`, `name`, `height` and `radius`."""
        return self._places("town")

    @property
    def realms(self) -> Records:
        """`capital`, `position`, `area` and `name`."""
        return self._places("realm")

    @property
    def rivers(self) -> Records:
        """`first_point` and `point_count` in `waypoints`, `joins`, `name` and `lake`."""
        return self._places("river")

    @property
    def roads(self) -> Records:
        """`first_point` and `point_count` in `waypoints`, and the towns `from` and `to`."""
        return self._places("road")

    @property
    def waypoints(self) -> Records:
        """Of rivers and roads: `position`, `height`, `width`, `depth` and `is_bridge`."""
        return self._places("point")

    def _places(self, kind: str) -> Records:
        with self._read as terrain:
            plan = lib.vf_terrain_contents(terrain)
            first = getattr(plan, f"{kind}s")
            dtype = dtype_of(ffi.typeof(first).item.cname)
            return _with_words(copied(first, getattr(plan, f"{kind}_count"), dtype))


def _listed(layers: Iterable[str]) -> Iterable[str]:
    return [layers] if isinstance(layers, str) else layers


def _name(name: str) -> bytes:
    encoded = expect("a town's name", name, str).encode()
    if len(encoded) >= lib.VF_PLACE_NAME_SIZE:
        raise ValueError(f"the name {name!r} is over {lib.VF_PLACE_NAME_SIZE - 1} bytes long")
    return encoded


def _as_bytes(mask: ArrayLike | None) -> ArrayLike | None:
    """A mountain mask from 0 to 1 as the library's, from 0 to 255."""
    if mask is None:
        return None
    uplift = numbers("mountain_mask", mask)
    if not np.all((uplift >= 0) & (uplift <= 1)):
        raise ValueError("mountain_mask must be from 0, for plains, to 1")
    return np.rint(255.0 * uplift)


def _painted(name: str, picture: ArrayLike | None, dtype: np.dtype[Any]) -> Any:
    if picture is None:
        return None
    pixels, width, height = image(name, picture, dtype)
    return pixels, (width, height)


def _with_words(records: Array) -> Records:
    """Turns names and enums into text."""
    columns = {name: records[name] for name in records.dtype.names or ()}
    for name, column in columns.items():
        if name in _WORDS:
            columns[name] = np.array(_WORDS[name])[column]
        elif column.dtype.kind == "S":
            columns[name] = np.array([raw.partition(b"\0")[0].decode() for raw in column], str)
    table = np.empty(len(records), [(name, c.dtype, c.shape[1:]) for name, c in columns.items()])
    for name, column in columns.items():
        table[name] = column
    return table
