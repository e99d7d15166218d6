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

TokenSearch::TokenSearch(const QString& source, const Outline& wanted) : m_wanted(wanted) {
    for (const Token& token : wanted.tokens.list) {
        m_numbers.insert(token.text, m_numbers.value(token.text, static_cast<int>(m_numbers.size())));
    }
    for (const Reading reading : {Reading::Exact, Reading::Forgiving}) {
        const Tokens tokens = tokenize(source, reading);
        Haystack& haystack = m_readings.emplace_back();
        haystack.places.resize(m_numbers.size());
        haystack.texts.reserve(tokens.list.size());
        bool wasModifier = false;
        for (int index = 0; index < std::ssize(tokens.list);) {
            if (const std::optional<Mark> mark = markAt(tokens.list, index)) {
                index = mark->tokens.end;
                continue;
            }
            const Token& token = tokens.list[index++];
            const int number = m_numbers.value(token.text, -1);
            if (number >= 0) {
                haystack.places[number].push_back(static_cast<int>(haystack.texts.size()));
            }
            haystack.texts.push_back(number);
            haystack.followsModifier.push_back(std::exchange(wasModifier, isModifier(token)) && !token.startsLine);
        }
    }
}

bool TokenSearch::hasAll(const std::vector<std::vector<int>>& runs) const {
    return std::ranges::all_of(runs, [&](const std::vector<int>& run) {
        std::vector<int> texts(run.size());
        std::ranges::transform(run, texts.begin(), [&](int token) { return m_numbers[m_wanted[token].text]; });
        return run.empty() || std::ranges::any_of(m_readings, [&](const Haystack& haystack) {
                   return haystack.has(texts, &run == &runs.front());
               });
    });
}

bool TokenSearch::Haystack::has(const std::vector<int>& run, bool isFirst) const {
    const auto rarest = std::ranges::min_element(run, {}, [&](int text) { return places[text].size(); });
    return std::ranges::any_of(places[*rarest], [&](int place) {
        const std::ptrdiff_t start = place - (rarest - run.begin());
        return start >= 0 && start + std::ssize(run) <= std::ssize(texts) && !(isFirst && followsModifier[start]) &&
               std::equal(run.begin(), run.end(), texts.begin() + start);
    });
}

} // namespace waymark::java
