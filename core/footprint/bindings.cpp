#include "core/footprint/bindings.h"

#include "core/footprint/lanes.h"

namespace waymark {

namespace {

constexpr std::string_view blanks = " \t";

/// Takes the word that `text` starts with off it, with the blanks after it.
std::string_view takeWord(std::string_view& text) {
    const std::string_view word = text.substr(0, text.find_first_of(" \t,;:([#"));
    text.remove_prefix(std::min(text.find_first_not_of(blanks, word.size()), text.size()));
    return word;
}

std::string_view enclosing(std::string_view function) {
    const std::size_t dot = function.rfind('.');
    return function.substr(0, dot == std::string_view::npos ? 0 : dot);
}

} // namespace

Bindings::Bindings(const Footprint& footprint) {
    for (std::uint32_t file = 0; file < footprint.files.size(); ++file) {
        readDeclarations(file, footprint.files[file].text);
    }
    for (const Site& site : footprint.sites) {
        if (site.kind == ObservationKind::Assigned || site.kind == ObservationKind::Input) {
            m_bindings.try_emplace({site.file, site.function, site.variable}, Binding::Own);
        }
    }
}

/// `global` and `nonlocal` do nothing as they run, so only the source has them. Indentation says whose they are.
void Bindings::readDeclarations(std::uint32_t file, std::string_view source) {
    std::vector<std::pair<std::size_t, std::string>> around;
    while (!source.empty()) {
        std::string_view line = source.substr(0, source.find('\n'));
        source.remove_prefix(std::min(line.size() + 1, source.size()));
        const std::size_t indent = line.find_first_not_of(blanks);
        if (indent == std::string_view::npos || line[indent] == '#' || line[indent] == ')') {
            continue;
        }
        line.remove_prefix(indent);
        while (!around.empty() && around.back().first >= indent) {
            around.pop_back();
        }
        std::string_view keyword = takeWord(line);
        keyword = keyword == "async" ? takeWord(line) : keyword;
        if (keyword == "def" || keyword == "class") {
            around.emplace_back(indent, (around.empty() ? "" : around.back().second + '.').append(takeWord(line)));
        } else if ((keyword == "global" || keyword == "nonlocal") && !around.empty()) {
            const Binding binding = keyword == "global" ? Binding::Global : Binding::Nonlocal;
            m_bindings[{file, around.back().second, takeWord(line)}] = binding;
            while (line.starts_with(',')) {
                line.remove_prefix(std::min(line.find_first_not_of(blanks, 1), line.size()));
                m_bindings[{file, around.back().second, takeWord(line)}] = binding;
            }
        }
    }
}

std::optional<std::string_view> Bindings::outerOwner(const Site& site) const {
    if (site.function.empty() || isPath(site.variable)) {
        return std::nullopt;
    }
    for (std::string_view function = site.function;; function = enclosing(function)) {
        const auto found = m_bindings.find({site.file, std::string(function), site.variable});
        if (found != m_bindings.end() && found->second == Binding::Global) {
            return std::string_view();
        }
        if (found != m_bindings.end() && found->second == Binding::Own) {
            return function == site.function ? std::nullopt : std::optional(function);
        }
        if (function.empty()) {
            return std::nullopt;
        }
    }
}

} // namespace waymark
