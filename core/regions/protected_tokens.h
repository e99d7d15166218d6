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
    explicit TokenSearch(const QString& source);

    /// Whether each of the runs is there, with no further modifier before the first.
    [[nodiscard]] bool hasAll(const Outline& outline, const std::vector<std::vector<int>>& runs) const;

private:
    /// One reading of the source, without marks.
    struct Haystack {
        Tokens tokens;
        QHash<QStringView, std::vector<int>> places;

        [[nodiscard]] bool has(const Outline& outline, const std::vector<int>& run, bool isFirst) const;
    };

    std::vector<Haystack> m_readings;
};

} // namespace waymark::java
