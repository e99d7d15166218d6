#include "core/regions/protected_tokens.h"

#include <algorithm>

namespace waymark::java {

std::vector<std::vector<int>> lockedRuns(const Outline& outline, const Declaration& declaration, RegionOptions freed) {
    std::vector<std::vector<int>> runs(1);
    auto child = declaration.children.begin();
    for (int index = declaration.tokens.first; index < declaration.tokens.end;) {
        if (child != declaration.children.end() && outline.declarations[*child].tokens.first == index) {
            index = outline.declarations[*child++].tokens.end;
            runs.emplace_back();
        } else if (const std::optional<Mark> mark = markAt(outline.tokens.list, index)) {
            index = mark->tokens.end;
        } else {
            // A bracket that was made up is in no source.
            if (outline[index].start < outline[index].end) {
                runs.back().push_back(index);
            }
            if (index == declaration.bodyBrace && (freed.enableBody || declaration.isClass())) {
                break;
            }
            const bool isFreed = index == declaration.componentsParenthesis && freed.enableComponents;
            index = isFreed ? outline[index].closer : index + 1;
            runs.resize(runs.size() + (isFreed ? 1 : 0));
        }
    }
    return runs;
}

TokenSearch::TokenSearch(const QString& source) {
    for (const Reading reading : {Reading::Exact, Reading::Forgiving}) {
        Haystack& haystack = m_readings.emplace_back(Haystack{tokenize(source, reading)});
        const std::vector<Token> all = std::exchange(haystack.tokens.list, {});
        for (int index = 0; index < std::ssize(all);) {
            if (const std::optional<Mark> mark = markAt(all, index)) {
                index = mark->tokens.end;
            } else {
                haystack.places[all[index].text].push_back(static_cast<int>(haystack.tokens.list.size()));
                haystack.tokens.list.push_back(all[index++]);
            }
        }
    }
}

bool TokenSearch::hasAll(const Outline& outline, const std::vector<std::vector<int>>& runs) const {
    return std::ranges::all_of(runs, [&](const std::vector<int>& run) {
        return run.empty() || std::ranges::any_of(m_readings, [&](const Haystack& haystack) {
                   return haystack.has(outline, run, &run == &runs.front());
               });
    });
}

bool TokenSearch::Haystack::has(const Outline& outline, const std::vector<int>& run, bool isFirst) const {
    const auto placesOf = [&](int token) -> const std::vector<int>& {
        static const std::vector<int> none;
        const auto found = places.constFind(outline[token].text);
        return found == places.constEnd() ? none : *found;
    };
    const auto rarest = std::ranges::min_element(run, {}, [&](int token) { return placesOf(token).size(); });
    return std::ranges::any_of(placesOf(*rarest), [&](int place) {
        const std::ptrdiff_t start = place - (rarest - run.begin());
        if (start < 0 || start + std::ssize(run) > std::ssize(tokens.list) ||
            (isFirst && start > 0 && isModifier(tokens.list[start - 1]) && !tokens.list[start].startsLine)) {
            return false;
        }
        return std::equal(run.begin(), run.end(), tokens.list.begin() + start,
                          [&](int wanted, const Token& found) { return found.is(outline[wanted].text); });
    });
}

} // namespace waymark::java
