#pragma once

#include "core/footprint/footprint.h"

// A notebook runs, and is kept in a footprint, as its cell text: for each cell a heading, which is a Python comment,
// and under that of a code cell its source. Sites and failures count the lines of that text. Users get cell and line.

namespace waymark {

/// How each heading starts, and no other line. The cell's number follows. notebook/cells.py knows it too.
inline constexpr std::string_view cellHeading = "# ━━ Cell ";

/// A line of a notebook. Cells count from 1, text cells included. A heading is line 0 of its cell.
struct CellLine {
    std::uint32_t cell = 0;
    std::uint32_t line = 0;
    bool operator==(const CellLine&) const = default;
};

/// For each line of a cell text, from the first. Empty for any other text.
[[nodiscard]] std::vector<CellLine> cellLines(std::string_view text);

/// Where a line of a cell text is in its notebook. Nothing for any other text.
[[nodiscard]] std::optional<CellLine> cellLine(std::string_view text, std::uint32_t line);

/// `line 8` or, in a cell text, `cell 3, line 2`.
[[nodiscard]] std::string describeLine(std::string_view text, std::uint32_t line);
[[nodiscard]] std::string describeLine(const CellLine& place);
/// The same for a line of one of a footprint's files.
[[nodiscard]] std::string describeLine(const Footprint& footprint, const Site& site);
[[nodiscard]] std::string describeLine(const Footprint& footprint, const Failure& failure);

} // namespace waymark
