#include "core/annotation/value_scan.h"

#include "core/annotation/scope_filter.h"

namespace waymark {

ValueScan::ValueScan(const FootprintIndex& index, std::span<const ValueId> candidates, TestMaker makeTest)
    : m_index(&index), m_makeTest(std::move(makeTest)), m_isCandidate(index.footprint().values.size()),
      m_candidatesLeft(candidates.size()) {
    for (const ValueId value : candidates) {
        m_isCandidate[value] = true;
    }
}

bool ValueScan::suits(std::size_t candidates, const Footprint& footprint) {
    // The second bound keeps a bit for each value from taking more room than a list of steps for each candidate.
    return candidates >= std::max<std::size_t>(1024, footprint.values.size() / (8 * sizeof(std::span<const Step>)));
}

std::optional<Step> ValueScan::next(Step from, const ScopeFilter* filter) {
    const Test matches = m_makeTest();
    if (filter == nullptr) {
        return firstIn({from, m_index->footprint().stepCount()}, filter, matches);
    }
    for (auto stretch = filter->stretchFrom(from); stretch; stretch = filter->stretchFrom(stretch->end)) {
        if (const std::optional<Step> step = firstIn({std::max(from, stretch->begin), stretch->end}, filter, matches)) {
            return step;
        }
    }
    return std::nullopt;
}

std::optional<Step> ValueScan::firstIn(StepRange steps, const ScopeFilter* filter, const Test& matches) {
    const Footprint& footprint = m_index->footprint();
    for (Step step = steps.begin; step < steps.end && m_candidatesLeft > 0; ++step) {
        const ValueId value = footprint.observations[step].value;
        if ((filter != nullptr && !filter->admitsSiteAt(step)) || !m_isCandidate[value] ||
            !isValueKind(footprint.siteAt(step).kind)) {
            continue;
        }
        if (matches(footprint.values[value])) {
            m_stepsRead += step - steps.begin;
            return step;
        }
        m_isCandidate[value] = false;
        --m_candidatesLeft;
    }
    m_stepsRead += steps.size();
    return std::nullopt;
}

std::vector<std::span<const Step>> ValueScan::allSteps() const {
    const Test matches = m_makeTest();
    std::vector<std::span<const Step>> lists;
    for (ValueId value = 0; value < m_isCandidate.size(); ++value) {
        if (m_isCandidate[value] && matches(m_index->footprint().values[value])) {
            lists.push_back(m_index->steps(value));
        }
    }
    return lists;
}

} // namespace waymark
