#include "core/value/syntax/tables.h"

#include "core/value/literal.h"

#include <array>
#include <cmath>
#include <map>
#include <optional>

namespace waymark::syntax {
namespace {

constexpr std::size_t maxDimensions = 64;

/// None for cells that are values of their own.
using CellType = std::optional<ElementType>;

CellType inferredCellType(const ValueStore& store, std::span<const ValueId> cells) {
    const auto allAre = [&](Kind first, Kind last) {
        return std::ranges::all_of(cells,
                                   [&](ValueId id) { return store[id].kind() >= first && store[id].kind() <= last; });
    };
    if (cells.empty()) {
        return ElementType::Float64;
    }
    if (allAre(Kind::Boolean, Kind::Boolean)) {
        return ElementType::Bool;
    }
    if (allAre(Kind::Integer, Kind::Integer)) {
        return ElementType::Int64;
    }
    if (allAre(Kind::Integer, Kind::Real)) {
        return ElementType::Float64;
    }
    return allAre(Kind::Integer, Kind::Complex) ? CellType(ElementType::Complex128) : std::nullopt;
}

CellType namedCellType(const Call& call, Value dtype) {
    static const std::map<std::string, CellType, std::less<>> aliases{
        {"int", ElementType::Int64},
        {"float", ElementType::Float64},
        {"float16", ElementType::Float32},
        {"complex", ElementType::Complex128},
        {"uint64", std::nullopt},
        {"object", std::nullopt},
        {"str", std::nullopt},
    };
    const std::string text = dtype.kind() == Kind::Text ? dtype.bytes() : std::string();
    for (int index = 0; index <= static_cast<int>(ElementType::Complex128); ++index) {
        if (name(static_cast<ElementType>(index)) == text) {
            return static_cast<ElementType>(index);
        }
    }
    const auto alias = aliases.find(text);
    if (alias == aliases.end()) {
        call.fail("The dtype " + display(dtype) + " is not known. Use one such as 'int64', 'float32' or 'object'.");
    }
    return alias->second;
}

/// False if the cell does not fit the type.
template <typename T>
bool appendCell(Value cell, std::string& bytes) {
    const bool isBoolean = cell.kind() == Kind::Boolean;
    if (!isBoolean && !isNumber(cell.kind())) {
        return false;
    }
    const std::complex<double> number = isBoolean ? (cell.boolean() ? 1.0 : 0.0) : cell.complex();
    T item{};
    if constexpr (std::is_integral_v<T>) {
        const bool isWhole = number == std::trunc(number.real()) && std::abs(number.real()) < 0x1p63;
        if (cell.kind() != Kind::Integer && !isWhole) {
            return false;
        }
        const auto integer = cell.kind() == Kind::Integer ? cell.integer() : static_cast<std::int64_t>(number.real());
        item = static_cast<T>(integer);
        if (static_cast<std::int64_t>(item) != integer) {
            return false;
        }
    } else if constexpr (std::is_floating_point_v<T>) {
        if (cell.kind() == Kind::Complex) {
            return false;
        }
        item = static_cast<T>(number.real());
    } else {
        item = T(number);
    }
    bytes.append(reinterpret_cast<const char*>(&item), sizeof item);
    return true;
}

ValueId makeCells(const Call& call, std::span<const ValueId> cells, Value dtype) {
    const CellType type = dtype ? namedCellType(call, dtype) : inferredCellType(call.store, cells);
    if (!type) {
        return call.list(cells);
    }
    // In the order of ElementType.
    constexpr std::array appenders{
        &appendCell<bool>,          &appendCell<std::int8_t>,         &appendCell<std::int16_t>,
        &appendCell<std::int32_t>,  &appendCell<std::int64_t>,        &appendCell<std::uint8_t>,
        &appendCell<std::uint16_t>, &appendCell<std::uint32_t>,       &appendCell<float>,
        &appendCell<double>,        &appendCell<std::complex<float>>, &appendCell<std::complex<double>>};
    std::string bytes;
    for (const ValueId id : cells) {
        if (!appenders.at(static_cast<std::size_t>(*type))(call.store[id], bytes)) {
            call.fail(display(call.store[id]) + " does not fit the dtype '" + std::string(name(*type)) + "'.");
        }
    }
    return call.store.packed(*type, bytes);
}

/// A list as it is, or the cells of an array of one dimension.
Value asList(const Call& call, Value given) {
    if (given.kind() == Kind::Array && given[0].size() == 1) {
        return given[1];
    }
    if (!isList(given.kind())) {
        call.fail(std::string(call.name) + " needs a list in place of " + display(given, 30) + ".");
    }
    return given;
}

ValueId makeColumn(const Call& call, Value given, Value dtype) {
    const Value list = asList(call, given);
    return given.kind() == Kind::Array && !dtype ? list.id() : makeCells(call, call.elementsOf(list), dtype);
}

ValueId makeLabels(const Call& call, Value given, std::size_t count, const std::string& what) {
    if (!given) {
        return call.store.range(call.store.name("range"), 0, 1, static_cast<std::uint32_t>(count));
    }
    const Value labels = asList(call, given);
    if (labels.size() != count) {
        call.fail("There are " + std::to_string(labels.size()) + " labels for " + std::to_string(count) + " " + what);
    }
    return labels.id();
}

/// Part `index` of each Entry in a Dict, or of each row in a list.
Value across(const Call& call, Value rows, std::size_t index) {
    call.spend(rows.size());
    std::vector<ValueId> parts;
    for (const Value row : rows) {
        parts.push_back(row[index].id());
    }
    return call.store[call.list(parts)];
}

/// Flattens nested lists, and gives their dimensions, going by the first element at each level.
std::vector<ValueId> flatten(const Call& call, Value nested, std::vector<ValueId>& dimensions) {
    std::vector<ValueId> level{nested.id()};
    while (!level.empty() && isList(call.store[level.front()].kind())) {
        const std::size_t size = call.store[level.front()].size();
        std::vector<ValueId> next;
        for (const ValueId id : level) {
            if (!isList(call.store[id].kind()) || call.store[id].size() != size) {
                call.fail("The rows of this array differ in length.");
            }
            std::ranges::copy(call.elementsOf(call.store[id]), std::back_inserter(next));
        }
        dimensions.push_back(call.store.integer(call.store.name("int"), static_cast<std::int64_t>(size)));
        if (dimensions.size() > maxDimensions) {
            call.fail("This array has too many dimensions.");
        }
        level = std::move(next);
    }
    return level;
}

} // namespace

bool dimensionsFit(Value dimensions, std::size_t cellCount) {
    if (!isList(dimensions.kind()) || dimensions.size() > maxDimensions) {
        return false;
    }
    double product = 1;
    for (const Value dimension : dimensions) {
        if (dimension.kind() != Kind::Integer || dimension.integer() < 0) {
            return false;
        }
        product *= dimension.real();
    }
    return product == static_cast<double>(cellCount);
}

ValueId makeArray(const Call& call) {
    const auto given = call.bind({"object", "dtype", "shape"});
    if (!given[0]) {
        call.failLike("[1, 2]");
    }
    std::vector<ValueId> dimensions;
    std::vector<ValueId> cells;
    if (given[2]) {
        cells = call.elementsOf(asList(call, given[0]));
        if (!dimensionsFit(given[2], cells.size())) {
            call.fail("The shape does not fit the " + std::to_string(cells.size()) + " cells.");
        }
        dimensions = call.elementsOf(given[2]);
    } else {
        cells = flatten(call, given[0], dimensions);
    }
    const std::array parts{call.list(dimensions), makeCells(call, cells, given[1])};
    return call.store.fromValues(Kind::Array, call.store.name("ndarray"), parts);
}

ValueId makeSeries(const Call& call) {
    const auto given = call.bind({"data", "index", "dtype", "name"});
    if (!given[0]) {
        call.failLike("[1, 2], index=['a', 'b']");
    }
    const bool isDict = given[0].kind() == Kind::Dict && !given[1];
    const ValueId cells = makeColumn(call, isDict ? across(call, given[0], 1) : given[0], given[2]);
    const Value index = isDict ? across(call, given[0], 0) : given[1];
    const std::array parts{makeLabels(call, index, call.store[cells].size(), "cells."), cells};
    return call.store.fromValues(Kind::Series, call.type(), parts);
}

ValueId makeFrame(const Call& call) {
    const auto given = call.bind({"data", "index", "columns"});
    const Value data = given[0];
    std::vector<ValueId> columns;
    Value labels = given[2];
    if (data && data.kind() == Kind::Dict && !labels) {
        labels = across(call, data, 0);
        for (const Value entry : data) {
            columns.push_back(makeColumn(call, entry[1], {}));
        }
    } else if (data && data.kind() == Kind::Sequence && data.size() > 0) {
        for (const Value row : data) {
            if (row.kind() != Kind::Sequence || row.size() != data[0].size()) {
                call.fail("The rows must be lists of one length.");
            }
        }
        for (std::size_t index = 0; index < data[0].size(); ++index) {
            columns.push_back(makeColumn(call, across(call, data, index), {}));
        }
    } else {
        call.failLike("{'a': [1, 2], 'b': [3, 4]}");
    }
    std::size_t rowCount = given[1] ? asList(call, given[1]).size() : 0;
    if (!columns.empty()) {
        rowCount = call.store[columns.front()].size();
    }
    if (std::ranges::any_of(columns, [&](ValueId column) { return call.store[column].size() != rowCount; })) {
        call.fail("The columns differ in length.");
    }
    const std::array parts{makeLabels(call, given[1], rowCount, "rows."),
                           makeLabels(call, labels, columns.size(), "columns."), call.list(columns)};
    return call.store.fromValues(Kind::Frame, call.type(), parts);
}

} // namespace waymark::syntax
