#pragma once

#include "core/value/value.h"

#include <QString>

#include <optional>

namespace waymark::ui {

/// An element, entry, field, cell or column of a value.
struct Part {
    QString name; ///< `[2]`, `'key'`, `next`
    QString path; ///< What leads to it from the value: `[2]`, `['key']`, `.next`
    Value value;
};

[[nodiscard]] std::size_t partCount(Value value);
[[nodiscard]] Part partAt(Value value, std::size_t index);

/// The part of `before`, an earlier state of `value`, that stands where part `index` does now. There may be none.
[[nodiscard]] Value earlierPart(Value before, Value value, std::size_t index);

/// Whether two values of one store are the same. Either may be no value.
[[nodiscard]] bool isUnchanged(Value before, Value value);

/// The first part of `value` that differs from the one that `before` has there. It skips the pieces that they share.
[[nodiscard]] std::optional<std::size_t> firstChangedPart(Value before, Value value);

/// The innermost part in which `value` first differs from `before`, with its whole path. There is none if it only
/// lost parts at its end, or if it is a set.
[[nodiscard]] std::optional<Part> firstChange(Value before, Value value);

/// Views a value as rows and columns: a Frame, an Array of two dimensions, or a list of lists.
class Grid {
public:
    [[nodiscard]] static std::optional<Grid> of(Value value);

    [[nodiscard]] std::size_t rowCount() const { return m_rows; }
    [[nodiscard]] std::size_t columnCount() const { return m_columns; }
    /// No value outside of the grid, or past the end of a short row.
    [[nodiscard]] Value at(std::size_t row, std::size_t column) const;
    [[nodiscard]] QString rowLabel(std::size_t row) const;
    [[nodiscard]] QString columnLabel(std::size_t column) const;
    /// Whether its cells seem to be numbers, and it has no labels that a picture would lose.
    [[nodiscard]] bool isNumeric() const;

private:
    Grid(Value value, std::size_t rows, std::size_t columns) : m_value(value), m_rows(rows), m_columns(columns) {}

    Value m_value;
    std::size_t m_rows;
    std::size_t m_columns;
};

} // namespace waymark::ui
