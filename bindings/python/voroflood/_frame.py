"""Between the caller's doubles and the library's floats."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import FLOAT, POINT, Array, Points, Records, at, numbers, packed, pairs, strided
from ._c import ffi

Rect: TypeAlias = tuple[float, float, float, float]
Interval: TypeAlias = tuple[float, float]

_DOUBLE, _FLOATS = np.dtype(np.float64), ffi.typeof("float[]")
_LEAST, _GREATEST = 2.0**-40, 2.0**50
_MARGIN = 0.05  # On each side of the default bounds, as a share of the sites' extent.
_FAR = 16  # The origin moves when everything lies this many times its own extent from 0.
COARSE = 2.0**14  # From here on, floats are over a thousandth apart.


class Frame:
    """Where the library's (0, 0) lies in the caller's coordinates."""

    def __init__(self, x: float = 0.0, y: float = 0.0) -> None:
        self.origin = (x, y)
        self.is_moved = x != 0 or y != 0
        self._shift = np.array([[x, y]])

    def shifted(self, points: Array) -> Array:
        """The caller's points in the library's coordinates, before they are rounded."""
        return points - self._shift if self.is_moved else points

    def local(self, name: str, value: ArrayLike) -> Array:
        """Points as the library reads them, in place if it can."""
        return strided(self.shifted(pairs(name, value)), FLOAT)

    def points(self, name: str, value: ArrayLike) -> tuple[Any, int, int]:
        """A vf_points. The usual arrays come first, which saves a microsecond."""
        if type(value) is np.ndarray and value.shape[1:] == (2,) and not self.is_moved:
            usual = value.astype(FLOAT, "C") if value.dtype is _DOUBLE else value
            if usual.dtype is FLOAT and usual.flags.carray:
                xy = ffi.from_buffer(_FLOATS, usual)
                return xy, len(xy) // 2, 0
        array = self.local(name, value)
        return at(array[:1]), len(array), array.strides[0]

    def snapshot(self, name: str, value: ArrayLike) -> tuple[Any, int, int]:
        """A vf_points that no other thread can change."""
        array = pairs(name, value)
        return packed(self.shifted(array), FLOAT), len(array), 0

    def point(self, name: str, value: Any) -> tuple[float, float]:
        """A vf_point."""
        try:
            x, y = value.tolist() if type(value) is np.ndarray else value
            return float(x) - self.origin[0], float(y) - self.origin[1]
        except (TypeError, ValueError, OverflowError):
            raise ValueError(f"{name} must be a point (x, y), not {value!r}") from None

    def rect(self, name: str, value: ArrayLike) -> Rect:
        """A vf_rect."""
        x0, y0, x1, y1 = sides_of(name, value)
        x, y = self.origin
        return x0 - x, y0 - y, x1 - x, y1 - y

    def world(self, points: Array) -> Points:
        """The library's points in the caller's coordinates."""
        return points + self._shift if self.is_moved else points

    def world_rect(self, rect: Rect) -> Rect:
        """The same for a rectangle, as the library has rounded it."""
        return sides_of("bounds", self.world(np.array(rect, FLOAT).reshape(2, 2)).ravel())

    def world_records(self, records: Array) -> Records:
        """The same for each field that is a point."""
        if not self.is_moved:
            return records
        fields = {name: records.dtype[name] for name in records.dtype.names or ()}
        doubles = {name: np.dtype((float, 2)) for name in fields if fields[name] == POINT}
        moved = records.astype(list((fields | doubles).items()))
        for name in doubles:
            moved[name] += self.origin
        return moved


def sides_of(name: str, value: ArrayLike) -> Rect:
    array = numbers(name, value)
    if array.shape != (4,):
        raise ValueError(f"{name} must be (min_x, min_y, max_x, max_y), not {value!r}")
    x0, y0, x1, y1 = map(float, array.tolist())
    return x0, y0, x1, y1


def frame_around(bounds: Rect) -> Frame:
    """The frame for points that are yet to come, and may be anywhere in the bounds."""
    axes = bounds[0::2], bounds[1::2]
    return Frame(*((low + high) / 2 if _is_far(low, high) else 0.0 for low, high in axes))


def choose_frame(sites: Array, bounds: ArrayLike | None = None) -> tuple[Frame, Rect]:
    """The frame for some sites, and the bounds in it, by default their box with a margin."""
    given = None if bounds is None else sides_of("bounds", bounds)
    if given and len(sites) == 0:
        frame = frame_around(given)
        return frame, frame.rect("bounds", given)

    x, y = _range_of(sites[:, 0]), _range_of(sites[:, 1])
    if not all(abs(end) <= _GREATEST for end in x + y):  # The library will name the site.
        return Frame(), (0, 0, 1, 1)
    across, up = (given[0::2], given[1::2]) if given else (_widen(x, y), _widen(y, x))
    frame = Frame(_origin(sites[:, 0], x, across), _origin(sites[:, 1], y, up))
    local = frame.rect("bounds", (across[0], up[0], across[1], up[1]))
    return frame, local if given else rounded(local)


def rounded(bounds: Rect) -> Rect:
    """The bounds in floats, with their sides still apart."""
    (x0, x1), (y0, y1) = _keep_apart(*bounds[0::2]), _keep_apart(*bounds[1::2])
    return x0, y0, x1, y1


def has_left(frame: Frame, bounds: Rect, site: Array) -> bool:
    """Whether a site is far from the origin, beside the size of the bounds."""
    (x, y), (x0, y0, x1, y1) = site.tolist(), bounds
    reach = _FAR * max(x1 - x0, y1 - y0)
    return bool(abs(x - frame.origin[0]) > reach or abs(y - frame.origin[1]) > reach)


def _is_far(low: float, high: float) -> bool:
    return 0 <= _FAR * (high - low) < max(low, -high)


def _range_of(values: Array) -> Interval:
    return (float(values.min()), float(values.max())) if len(values) else (0.0, 0.0)


def _widen(axis: Interval, other: Interval) -> Interval:
    """An axis on which the sites have no extent uses the other's, so a line gets a square."""
    margin = _MARGIN * (axis[1] - axis[0]) or (0.5 + _MARGIN) * (other[1] - other[0]) or 1
    margin = max(margin, 2 * _LEAST)
    return axis[0] - margin, axis[1] + margin


def _origin(values: Array, sites: Interval, bounds: Interval) -> float:
    if values.dtype == FLOAT or not _is_far(min(sites[0], bounds[0]), max(sites[1], bounds[1])):
        return 0.0
    # Sites in whole metres fit in floats, but the agents and the corners between them do not.
    middle = (sites[0] + sites[1]) / 2
    return middle if abs(middle) >= COARSE or np.any(values.astype(FLOAT) != values) else 0.0


def _round(side: float) -> float:
    side = float(np.float32(side))
    return 0.0 if abs(side) < _LEAST else min(max(side, -_GREATEST), _GREATEST)


def _keep_apart(low: float, high: float) -> Interval:
    """A margin may be less than a float's step."""
    low, high = _round(low), _round(high)
    if low < high:
        return low, high
    below, above = np.nextafter(np.float32(low), np.array([-np.inf, np.inf], FLOAT))
    return _round(below), _round(above)
