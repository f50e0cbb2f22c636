"""NumPy arrays as the library reads and writes them.

A pointer from `at` keeps its array alive, and so does a tuple or a dict that holds the pointer.

Another thread may write to an array during a call. That is harmless where the library reads each
value once, as it does agents. What it checks first and reads again, such as sites, is copied.
"""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._c import ffi, lib
from ._calls import check, whole

Array: TypeAlias = NDArray[Any]
Ids: TypeAlias = NDArray[np.int32]
Floats: TypeAlias = NDArray[np.float32]
Points: TypeAlias = NDArray[np.floating[Any]]
Records: TypeAlias = NDArray[np.void]
Window: TypeAlias = tuple[int, int, int, int]

FLOAT, ID, POINT = np.dtype(np.float32), np.dtype(np.int32), np.dtype((np.float32, 2))
_WIDE, _COUNT = np.dtype(np.int64), ffi.typeof("size_t *")

at = partial(ffi.from_buffer, ffi.typeof("void *"))

# Unsigned ids are seen as signed, which makes VF_NO_REGION -1.
_PRIMITIVES = {"float": "f4", "double": "f8", "uint32_t": "i4", "uint8_t": "u1", "_Bool": "?"}
_VECTORS = {
    ffi.typeof("vf_point"): POINT,
    ffi.typeof("vf_site_pair"): np.dtype((ID, 2)),
    ffi.typeof("vf_normal"): np.dtype(("f4", 3)),
    ffi.typeof("vf_weights"): np.dtype(("u1", lib.VF_COVER_COUNT)),
}


@cache
def dtype_of(name: str) -> np.dtype[Any]:
    """The dtype that is laid out as a C type is."""
    ctype = ffi.typeof(name)
    if ctype in _VECTORS:
        return _VECTORS[ctype]
    if ctype.kind == "enum":
        return ID
    if ctype.kind == "primitive":
        return np.dtype(_PRIMITIVES[ctype.cname])
    if ctype.kind == "array":
        item = ctype.item.cname
        return np.dtype(("S" if item == "char" else dtype_of(item), ctype.length))
    layout = {
        "names": [member for member, _ in ctype.fields],
        "formats": [dtype_of(field.type.cname) for _, field in ctype.fields],
        "offsets": [field.offset for _, field in ctype.fields],
        "itemsize": ffi.sizeof(ctype),
    }
    return np.dtype(layout)  # type: ignore[call-overload, no-any-return]


def numbers(name: str, value: ArrayLike, kinds: str = "fiub") -> Array:
    """A view of its own, so that no other thread can reshape it once it has been checked."""
    try:
        array = np.asarray(value).view()
    except ValueError as error:
        raise ValueError(f"{name} must be an array: {error}") from None
    if type(value) is not np.ndarray and isinstance(value, np.ma.MaskedArray):
        for index in np.argwhere(np.ma.getmaskarray(value).astype(bool))[:1].tolist():
            raise ValueError(f"{name}{index} is masked: leave it out, or fill it")
    if array.dtype.kind in kinds:
        return array
    if array.size == 0:
        return np.empty(array.shape, ID)
    raise TypeError(
        f"{name} must be {'numbers' if 'f' in kinds else 'integers'}, not {array.dtype}"
    )


def shaped(name: str, array: Array, shape: tuple[int, ...]) -> Array:
    """Checks an array's shape, or repeats a single value to fill it."""
    if array.shape == shape:
        return array
    if array.shape != shape[1:]:
        raise ValueError(f"{name} must have the shape {shape}, not {array.shape}")
    return np.full(shape, array)


def pairs(name: str, value: Any) -> Array:
    """An (N, 2) view of points, which may be records or a table with the columns x and y."""
    if type(value) is not np.ndarray and {"x", "y"} <= set(_column_names(value)):
        value = np.stack([numbers(f"{name}.{axis}", value[axis]) for axis in "xy"], axis=1)
    array = numbers(name, value, "fiuV")
    if array.ndim == 2 and array.shape[1] == 2 and array.dtype.kind != "V":
        return array
    if array.size == 0 and array.ndim == 1:
        return np.empty((0, 2), FLOAT)
    if array.dtype.kind != "V":
        raise ValueError(f"{name} must have the shape (N, 2), not {array.shape}")
    fields: Any = array.dtype.fields or {}
    if "x" not in fields or "y" not in fields or array.ndim != 1:
        raise TypeError(f"{name} must be numbers, or a row of records with the fields x and y")
    if fields["x"][0] == FLOAT and fields["y"][:2] == (FLOAT, fields["x"][1] + FLOAT.itemsize):
        return array.getfield(POINT, fields["x"][1])
    return pairs(name, np.stack([array["x"], array["y"]], axis=1))


def _column_names(value: Any) -> Iterable[Any]:
    """Those of a DataFrame, or of masked records."""
    is_masked = isinstance(value, np.ma.MaskedArray)
    return value.dtype.names or () if is_masked else getattr(value, "columns", ())


def strided(array: Array, dtype: np.dtype[Any]) -> Array:
    """The array itself if the library can step through its rows, and otherwise a copy."""
    if array.dtype == dtype and array.flags.aligned:
        strides, size = array.strides, dtype.itemsize
        if strides[0] >= size if array.ndim == 1 else strides[1] == size and strides[0] >= 2 * size:
            return array
    return array.astype(dtype, "C")


def floats(name: str, value: ArrayLike, count: int) -> Array:
    return shaped(name, numbers(name, value), (count,))


def integers(name: str, value: ArrayLike, count: int) -> Array:
    return shaped(name, numbers(name, value, "iub"), (count,))


def column(name: str, value: ArrayLike, count: int) -> tuple[Any, int, int]:
    """A vf_column, of a copy."""
    return at(_copy(name, value, count, "iub", _WIDE)), 8, 0


def float_column(name: str, value: ArrayLike, count: int) -> tuple[Any, int]:
    """A vf_float_column, of a copy."""
    return at(_copy(name, value, count, "fiub", FLOAT)), 0


def _copy(name: str, value: ArrayLike, count: int, kinds: str, dtype: np.dtype[Any]) -> Array:
    """The usual arrays come first, which saves a microsecond."""
    if type(value) is np.ndarray and value.dtype.kind in kinds:
        copy = value.astype(dtype)
        if copy.shape == (count,):
            return copy
    return shaped(name, numbers(name, value, kinds), (count,)).astype(dtype)


def packed(array: Array, dtype: np.dtype[Any]) -> Any:
    """Points to a copy of the elements, row by row."""
    return at(array.astype(dtype, "C"))


def image(name: str, value: ArrayLike, dtype: np.dtype[Any]) -> tuple[Any, int, int]:
    """Points to the pixels of a 2-D array, and gives its width and height."""
    array = numbers(name, value)
    if array.ndim != 2:
        raise ValueError(f"{name} must have the shape (rows, columns), not {array.shape}")
    height, width = (whole(f"a side of {name}", side, 1) for side in array.shape)
    return packed(array, dtype), width, height


def window_in(width: int, height: int, window: Window | None) -> Window:
    """Checks a window of pixels or cells. None is all of them."""
    width = whole("width", width, 1, lib.VF_MAX_RASTER_SIDE)
    height = whole("height", height, 1, lib.VF_MAX_RASTER_SIDE)
    if window is None:
        return 0, 0, width, height
    x, y, across, up = window
    x, y = whole("the window's x", x, 0, width - 1), whole("the window's y", y, 0, height - 1)
    across = whole("the window's width", across, 1, width - x)
    return x, y, across, whole("the window's height", up, 1, height - y)


@cache
def _members(struct: str) -> dict[str, np.dtype[Any]]:
    return {name: dtype_of(field.type.item.cname) for name, field in ffi.typeof(struct).fields}


def outputs(
    struct: str, names: Iterable[str], shape: int | tuple[int, int]
) -> tuple[dict[str, Array], Any]:
    """New arrays for some members of a struct such as vf_fields, and that struct as an argument."""
    members, arrays, pointers = _members(struct), {}, {}
    for name in names:
        if name not in members:
            raise ValueError(f"{name!r} is not one of {', '.join(members)}")
        arrays[name] = array = np.empty(shape, members[name])
        pointers[name] = at(array)
    return arrays, [pointers]


def listed(item: str, call: Callable[..., int], *leading: Any, capacity: int = 64) -> Array:
    """The list from a call ending in (array, capacity, count), made again if it does not fit."""
    items, count = np.empty(capacity, dtype_of(item)), ffi.new(_COUNT)
    status = call(*leading, at(items), capacity, count)
    if status == lib.VF_ERROR_LIMIT and count[0] > capacity:
        return listed(item, call, *leading, capacity=count[0])
    check(status)
    return items[: count[0]]


def copied(pointer: Any, count: int, dtype: np.dtype[Any]) -> Array:
    """A copy of an array that the library has only lent."""
    array = np.empty(count, dtype)
    if count:
        ffi.memmove(array, pointer, array.nbytes)
    return array
