#pragma once

#include "core/footprint/footprint.h"
#include "core/value/literal.h"

#include <initializer_list>

namespace waymark::test {

/// Writes a footprint by hand, one observation at a time, with values given as literals:
///
///     FootprintBuilder().test("test_a").observe("[1, 2]", {.variable = "items"}).call("sorted").take()
class FootprintBuilder {
public:
    FootprintBuilder& observe(std::string_view literal, const Site& site = {}) {
        return observe(parseLiteral(literal, m_footprint.values), site);
    }

    /// For a value made in footprint().values.
    FootprintBuilder& observe(ValueId value, const Site& site = {}) {
        auto& sites = m_footprint.sites;
        const auto id = static_cast<SiteId>(std::ranges::find(sites, site) - sites.begin());
        if (id == sites.size()) {
            sites.push_back(site);
        }
        m_footprint.observations.append({id, value});
        return *this;
    }

    FootprintBuilder& call(std::string_view callee, const std::string& caller = {}) {
        return observe(m_footprint.values.name(callee), {.kind = ObservationKind::Called, .function = caller});
    }

    FootprintBuilder& imported(std::string_view module) {
        return observe(m_footprint.values.name(module), {.kind = ObservationKind::Imported});
    }

    /// What follows belongs to a new test.
    FootprintBuilder& test(const std::string& name, Outcome outcome = Outcome::Passed) {
        m_footprint.phases.push_back({m_footprint.stepCount(), static_cast<TestId>(m_footprint.tests.size())});
        m_footprint.tests.push_back({.name = name, .outcome = outcome});
        return *this;
    }

    /// For whatever else a test needs in it.
    Footprint& footprint() { return m_footprint; }
    Footprint take() { return std::move(m_footprint); }

private:
    Footprint m_footprint;
};

/// A footprint that computes these literals, one at each step.
inline Footprint footprintOf(std::initializer_list<std::string_view> literals) {
    FootprintBuilder builder;
    for (const std::string_view literal : literals) {
        builder.observe(literal);
    }
    return builder.take();
}

} // namespace waymark::test
