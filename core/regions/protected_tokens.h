#pragma once

#include "core/regions/template.h"

#include <QHash>

namespace waymark::java {

/// The stretches of a declaration's own tokens that a lock holds: without marks, freed parts and the declarations
/// inside it. Of a class that is its heading, since the order of its members and what separates them are free.
[[nodiscard]] std::vector<std::vector<int>> lockedRuns(const Outline& outline, const Declaration& declaration,
                                                       RegionOptions freed);

/// Finds stretches of tokens anywhere in a source whose structure cannot be trusted.
class TokenSearch {
public:
    /// It looks only for tokens of `wanted`, which must outlive it.
    TokenSearch(const QString& source, const Outline& wanted);

    /// Whether each of the runs is there, with no further modifier before the first.
    [[nodiscard]] bool hasAll(const std::vector<std::vector<int>>& runs) const;

private:
    /// One reading of the source, without marks.
    struct Haystack {
        /// The number of each token's text, or -1 if it is not wanted.
        std::vector<int> texts;
        /// For each token, whether a modifier stands before it on its line.
        std::vector<bool> followsModifier;
        /// For the number of each text, its tokens.
        std::vector<std::vector<int>> places;

        [[nodiscard]] bool has(const std::vector<int>& run, bool isFirst) const;
    };

    const Outline& m_wanted;
    QHash<QStringView, int> m_numbers;
    std::vector<Haystack> m_readings;
};

} // namespace waymark::java
