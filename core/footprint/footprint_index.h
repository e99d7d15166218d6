#pragma once

#include "core/footprint/footprint.h"
#include "core/value/match.h"

#include <functional>
#include <memory>
#include <span>

namespace waymark {

/// Finds values in a footprint without reading all of it. The footprint must outlive the index, and neither change nor
/// move. Any number of threads may use one index.
class FootprintIndex {
public:
    /// Whether the observation at a step counts.
    using StepFilter = std::function<bool(Step)>;

    explicit FootprintIndex(const Footprint& footprint);
    explicit FootprintIndex(Footprint&&) = delete;
    FootprintIndex(const FootprintIndex&) = delete;
    FootprintIndex(FootprintIndex&&) noexcept;
    FootprintIndex& operator=(const FootprintIndex&) = delete;
    FootprintIndex& operator=(FootprintIndex&&) noexcept;
    ~FootprintIndex();

    [[nodiscard]] const Footprint& footprint() const;

    /// The distinct values that match `expected` and were observed at a site of a value kind, by ascending id.
    [[nodiscard]] std::vector<ValueId> matching(Value expected, const MatchOptions& options = {}) const;
    /// Those values and whichever others cannot be ruled out without comparing them, in no order.
    [[nodiscard]] std::vector<ValueId> candidates(Value expected, const MatchOptions& options = {}) const;

    /// The ascending steps at which `value` was observed at a site of a value kind.
    [[nodiscard]] std::span<const Step> steps(ValueId value) const;

    /// The distinct names of the Called observations, and of the Imported ones, by ascending id.
    [[nodiscard]] std::span<const ValueId> callees() const;
    [[nodiscard]] std::span<const ValueId> imports() const;
    /// The ascending steps at which one of callees() was called, or one of imports() imported.
    [[nodiscard]] std::span<const Step> callSteps(ValueId callee) const;
    [[nodiscard]] std::span<const Step> importSteps(ValueId module) const;

    /// The first step that passes `filter` of the observed value that is nearest to `expected`, by distance(). There is
    /// none if no value of the same sort passes. It takes a few milliseconds at most, so in a large footprint it tries
    /// only the likeliest values and a sample of the rest. An empty filter passes every step.
    [[nodiscard]] std::optional<Step> nearest(Value expected, const MatchOptions& options = {},
                                              const StepFilter& filter = {}) const;

private:
    struct Data;

    std::unique_ptr<const Data> m_data;
};

} // namespace waymark
