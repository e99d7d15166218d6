"""Makes numpy and pandas values of records by their public constructors, so that any release reads any other's."""

from __future__ import annotations

import importlib
from collections.abc import Callable
from typing import Any

from .records import Record, Unconvertible, full_name, short_name

Rebuild = Callable[[Any], Any]

_MASKED_ARRAYS = ("IntegerArray", "FloatingArray", "BooleanArray")
_BACKED_ARRAYS = ("DatetimeArray", "TimedeltaArray", "StringArray", "StringArrayNumpySemantics")


def rebuilt(record: Record, rebuild: Rebuild) -> Any:
    package = short_name(record)[0]
    try:
        library = importlib.import_module("pandas" if package == "pandas" else "numpy")
    except ImportError as error:
        raise Unconvertible(f"it needs {error.name}, so choose a Python that has that") from None
    value = _pandas(library, record, rebuild) if package == "pandas" else _numpy(library, record, rebuild)
    if value is NotImplemented:
        raise Unconvertible(f"a value made by {full_name(type(record))}")
    return value


def _numpy(numpy: Any, record: Record, rebuild: Rebuild) -> Any:
    match short_name(record)[1], record.arguments, record.state:
        case ("_create_array", [_, [kind, *_], [*_, shape, dtype, is_fortran, data], *_], _) | (
            "_reconstruct", [kind, *_], [*_, shape, dtype, is_fortran, data]
        ) if short_name(kind) in (("numpy", "ndarray"), ("numpy", "matrix")):  # fmt: skip
            if isinstance(data, list):
                cells = numpy.empty(len(data), dtype=object)
                for index, cell in enumerate(data):
                    cells[index] = rebuild(cell)
                return cells.reshape(shape)
            return numpy.frombuffer(data, rebuild(dtype)).reshape(shape, order="F" if is_fortran else "C")
        case "_frombuffer", [data, dtype, shape, str(order), *_], _:
            return numpy.frombuffer(data, rebuild(dtype)).reshape(shape, order=order)
        case "scalar", [dtype, bytes(data)], _:
            return numpy.frombuffer(data, rebuild(dtype))[0] if data else ""
        case "dtype", [str(code), *_], [_, str(byte_order), None, None, None, *rest]:
            if code[0] in "Mm":
                unit, count, *_ = rest[-1][1]
                code += "" if unit == b"generic" else f"[{count}{unit.decode()}]"
            return numpy.dtype("O" if code[0] == "O" else byte_order + code)
    return NotImplemented


def _pandas(pandas: Any, record: Record, rebuild: Rebuild) -> Any:
    name, arguments = short_name(record)[1], record.arguments
    if name == "__pyx_unpickle_NDArrayBacked":
        name = short_name(arguments[0])[1]
    match name, arguments:
        case "DataFrame", _:
            (columns, index), blocks = _blocks(record, rebuild)
            cells = {
                place: values[number] if getattr(values, "ndim", 1) == 2 else values
                for values, places in blocks
                for number, place in enumerate(range(len(columns))[places] if isinstance(places, slice) else places)
            }
            frame = pandas.DataFrame({place: cells[place] for place in range(len(columns))}, range(len(index)))
            frame.index, frame.columns = index, columns
            return frame
        case "Series", _:
            [index], [(values, _)] = _blocks(record, rebuild)
            return pandas.Series(values, index, name=rebuild(record.fields.get("_name", record.fields.get("name"))))
        case "_new_Index" | "_new_DatetimeIndex", [_, dict(parts)] if parts.get("tz") is None:
            return _index(pandas, {key: rebuild(part) for key, part in parts.items() if key != "freq"})
        case "BlockPlacement", [places]:
            return rebuild(places)
        case "Categorical", _:
            codes, dtype = _array_parts(record)
            return pandas.Categorical.from_codes(rebuild(codes), rebuild(dtype.fields["categories"]))
        case _ if name in _BACKED_ARRAYS:
            cells, dtype = _array_parts(record)
            return NotImplemented if short_name(dtype)[1] == "DatetimeTZDtype" else rebuild(cells)
        case _ if name in _MASKED_ARRAYS:
            cells = pandas.array(rebuild(record.fields["_data"]).copy())
            cells[rebuild(record.fields["_mask"])] = pandas.NA
            return cells
        case "_unpickle_timestamp", [int(ticks), _, None, *unit]:
            return pandas.Timestamp(ticks, unit={7: "s", 8: "ms", 9: "us"}.get(unit[0] if unit else 0, "ns"))
        case "__nat_unpickle" | "_nat_unpickle", _:
            return pandas.NaT
    return NotImplemented


def _blocks(table: Record, rebuild: Rebuild) -> tuple[list[Any], list[tuple[Any, Any]]]:
    """The axes, and each block of cells with the places of its columns."""
    manager = table.fields.get("_mgr") or table.fields["_data"]
    if manager.arguments:
        blocks, axes, *_ = manager.arguments
        parts = [block.arguments[:2] for block in blocks]
    else:
        state = manager.state[3]["0.14.1"]
        axes, parts = state["axes"], [(block["values"], block["mgr_locs"]) for block in state["blocks"]]
    return [rebuild(axis) for axis in axes], [(rebuild(values), rebuild(places)) for values, places in parts]


def _array_parts(array: Record) -> tuple[Any, Any]:
    """The numpy array behind one of pandas's, and its dtype."""
    if isinstance(array.state, dict):
        cells = next(array.state[key] for key in ("_ndarray", "_codes", "_data") if key in array.state)
        return cells, array.state.get("_dtype")
    dtype, cells = array.state[:2]
    return (dtype, cells) if short_name(dtype)[1] in ("_create_array", "_reconstruct") else (cells, dtype)


def _index(pandas: Any, parts: dict[str, Any]) -> Any:
    if "levels" in parts:
        return pandas.MultiIndex(parts["levels"], parts["codes"], names=parts["names"])
    if "stop" in parts:
        return pandas.RangeIndex(parts["start"], parts["stop"], parts["step"], name=parts.get("name"))
    return (
        pandas.Index(parts["data"], name=parts.get("name"), tupleize_cols=False) if "data" in parts else NotImplemented
    )
