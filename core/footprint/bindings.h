#pragma once

#include "core/footprint/footprint.h"

#include <map>

namespace waymark {

/// Tells a function's own variables from those that it shares with the top level or with a function around it, by where
/// names are bound and declared. The footprint must outlive it.
class Bindings {
public:
    explicit Bindings(const Footprint& footprint);

    /// The function, or empty for the top level, whose variable `site` sets. None if it is the site's own.
    [[nodiscard]] std::optional<std::string_view> outerOwner(const Site& site) const;

private:
    enum class Binding : std::uint8_t { Own, Global, Nonlocal };

    void readDeclarations(std::uint32_t file, std::string_view source);

    /// By file, function and variable.
    std::map<std::tuple<std::uint32_t, std::string, std::string_view>, Binding> m_bindings;
};

} // namespace waymark
