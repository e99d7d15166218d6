"""Reads library values as plain numbers, text and lists, through the library's own methods and no subclass's."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MAX_DECIMAL_EXPONENT = 10_000  # Beyond it, the exact ratio would take long to work out.
_MAX_CELLS = 1 << 23
_PACKED_TYPES = frozenset("?bhilqBHIfdFD")


class Cells(tuple):  # type: ignore[type-arg]
    """Holds one array of plain numbers, to be kept as its bytes."""

    __slots__ = ()


def _loaded(module: str) -> Any:
    """A value of the module's exists, so it has been imported."""
    return sys.modules[module]


def _ratio(numerator: int, denominator: int) -> int | tuple[int, int]:
    return numerator if denominator == 1 else (numerator, denominator)


def decimal_number(value: Any) -> float | tuple[int, int]:
    decimal = _loaded("decimal").Decimal
    if decimal.is_nan(value):
        return float("nan")
    if decimal.is_infinite(value) or abs(decimal.adjusted(value)) > _MAX_DECIMAL_EXPONENT:
        return float(decimal.__float__(value))
    return _ratio(*decimal.as_integer_ratio(value))


def fraction(value: Any) -> int | tuple[int, int]:
    return _ratio(*(int(object.__getattribute__(value, term)) for term in ("_numerator", "_denominator")))


def enum_member(value: Any) -> str:
    name = object.__getattribute__(value, "_name_")
    return f"{type(value).__name__}.{object.__getattribute__(value, '_value_') if name is None else name}"


def label(value: Any) -> str:
    """A period or an interval of pandas, which is known by its text as an enum member is by its name."""
    return f"{type(value).__name__}.{value}"


def path(value: Any) -> str:
    return str(_loaded("pathlib").PurePath.__str__(value))


def _trimmed(text: str) -> str:
    """Without the zeros that end a fraction of a second."""
    return text.rstrip("0").rstrip(".") if text[-7:-6] == "." else text


def day(value: Any) -> str:
    return str(_loaded("datetime").date.isoformat(value))


def time_of_day(value: Any) -> str:
    return _trimmed(_loaded("datetime").time.isoformat(value))


def moment(value: Any) -> str:
    module = _loaded("datetime")
    base = module.datetime
    plain = base.combine(base.date(value), base.timetz(value))
    if plain.utcoffset() is None:
        return _trimmed(plain.isoformat())
    return _trimmed(plain.astimezone(module.timezone.utc).replace(tzinfo=None).isoformat()) + "Z"


def duration(value: Any) -> str:
    base = _loaded("datetime").timedelta
    microseconds = base.__floordiv__(value, base.resolution)
    seconds, rest = divmod(abs(microseconds), 1_000_000)
    return _trimmed(f"{'-' if microseconds < 0 else ''}PT{seconds}.{rest:06}") + "S"


def numpy_time(value: Any) -> str:
    is_date = value.dtype.kind == "M" and _loaded("numpy").datetime_data(value.dtype)[0] in ("Y", "M", "W", "D")
    plain = value.astype(f"{value.dtype.kind}8[{'D' if is_date else 'us'}]").item()
    if plain is None:
        return "NaT"
    return day(plain) if is_date else moment(plain) if value.dtype.kind == "M" else duration(plain)


def array_bytes(array: Any) -> bytes:
    return bytes(_loaded("numpy").ndarray.tobytes(array))


def _cells(array: Any) -> object:
    if array.size > _MAX_CELLS:
        raise MemoryError
    if array.dtype.char in _PACKED_TYPES and array.dtype.isnative and array.flags.aligned:
        return Cells((array,))
    # tolist() would give nanoseconds as integers, and half precision as double.
    return list(array.flat) if array.dtype.kind in "Mmf" else array.ravel().tolist()


def array_parts(array: Any) -> tuple[object, object]:
    plain = _loaded("numpy").asarray(array)
    return plain.shape, _cells(plain)


def _column(values: Any) -> object:
    """Of a Series or an Index."""
    if isinstance(values.dtype, _loaded("numpy").dtype):
        return _cells(values.to_numpy())
    return list(values)


def _labels(index: Any) -> object:
    if isinstance(index, _loaded("pandas").RangeIndex):
        return range(index.start, index.stop, index.step)
    return _column(index)


def index_parts(index: Any) -> tuple[object, object]:
    return (len(index),), _labels(index)


def series_parts(series: Any) -> tuple[object, object]:
    return _labels(series.index), _column(series)


def frame_parts(frame: Any) -> tuple[object, object, object]:
    # Through a shallow copy: taking columns fills a cache in the frame, which decides what chained assignment does.
    plain = _loaded("pandas").DataFrame.copy(frame, deep=False)
    return _labels(plain.index), _labels(plain.columns), [_column(column) for _, column in plain.items()]
