#include "core/footprint/cells.h"

#include <algorithm>

namespace waymark {

std::vector<CellLine> cellLines(std::string_view text) {
    std::vector<CellLine> lines;
    if (!text.starts_with(cellHeading)) {
        return lines;
    }
    for (CellLine place; !text.empty(); text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1)) {
        place = text.starts_with(cellHeading) ? CellLine{place.cell + 1, 0} : CellLine{place.cell, place.line + 1};
        lines.push_back(place);
    }
    return lines;
}

std::optional<CellLine> cellLine(std::string_view text, std::uint32_t line) {
    const std::vector<CellLine> lines = cellLines(text);
    return line > 0 && line <= lines.size() ? std::optional(lines[line - 1]) : std::nullopt;
}

std::string describeLine(const CellLine& place) {
    return "cell " + std::to_string(place.cell) + (place.line > 0 ? ", line " + std::to_string(place.line) : "");
}

std::string describeLine(std::string_view text, std::uint32_t line) {
    const std::optional<CellLine> place = cellLine(text, line);
    return place ? describeLine(*place) : "line " + std::to_string(line);
}

std::string describeLine(const Footprint& footprint, const Site& site) {
    return describeLine(site.file < footprint.files.size() ? footprint.files[site.file].text : std::string_view(),
                        site.line);
}

std::string describeLine(const Footprint& footprint, const Failure& failure) {
    const auto file = std::ranges::find(footprint.files, failure.file, &SourceFile::path);
    return describeLine(file != footprint.files.end() ? file->text : std::string_view(), failure.line);
}

} // namespace waymark
