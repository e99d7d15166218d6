#include "core/annotation/scope_filter.h"

namespace waymark {

namespace {

/// The tests that a scope covers. Without a name it also covers what runs outside any test, loading aside.
class TestSelection {
public:
    TestSelection(const Footprint& footprint, std::string_view wanted) : m_isAll(wanted.empty()) {
        for (const TestResult& test : footprint.tests) {
            m_selected.push_back(m_isAll || testMatches(wanted, test));
        }
    }

    [[nodiscard]] bool isAll() const { return m_isAll; }
    [[nodiscard]] bool contains(TestId test) const {
        return test < m_selected.size() ? m_selected[test] : m_isAll && test != whileLoading;
    }

private:
    bool m_isAll;
    std::vector<bool> m_selected;
};

bool isStop(Status status) {
    return status == Status::Timeout || status == Status::Limit;
}

bool isStop(Outcome outcome) {
    return outcome == Outcome::Timeout || outcome == Outcome::Limit;
}

/// A scope in which errors came before any of the student's code, as when it does not compile, did not run at all.
/// Nor did it, as far as is known, if tests left no step whatever: they may have run it in a subprocess.
bool ranToEnd(const Footprint& footprint, const TestSelection& selection, bool hasSteps) {
    bool anyRan = selection.isAll() && footprint.tests.empty() && (hasSteps || footprint.failures.empty());
    bool stopIsPlaced = false;
    for (TestId test = 0; test < footprint.tests.size(); ++test) {
        const Outcome outcome = footprint.tests[test].outcome;
        stopIsPlaced |= isStop(outcome);
        if (selection.contains(test)) {
            if (isStop(outcome) || outcome == Outcome::NotRun) {
                return false;
            }
            anyRan |= outcome == Outcome::Error ? hasSteps : outcome != Outcome::Skipped && footprint.stepCount() > 0;
        }
    }
    for (const Failure& failure : footprint.failures) {
        if (isStop(failure.status)) {
            stopIsPlaced = true;
            if (selection.contains(failure.test) || footprint.tests.empty()) {
                return false;
            }
        }
    }
    return anyRan && (stopIsPlaced || !isStop(footprint.status));
}

} // namespace

ScopeFilter::ScopeFilter(const Footprint& footprint, Scope scope, Subject subject)
    : m_footprint(&footprint), m_subject(subject), m_test(scope.test) {
    if (subject == Subject::Calls) {
        scope.variable.clear();
        scope.kinds.clear();
    }
    m_sites.reserve(footprint.sites.size());
    for (const Site& site : footprint.sites) {
        m_sites.push_back((subject != Subject::ReturnedValues || site.kind == ObservationKind::Returned) &&
                          siteMatches(scope, site));
        m_admitsAnySite |= m_sites.back();
    }

    const TestSelection selection(footprint, scope.test);
    Phase current;
    const auto enter = [&](Phase next) {
        if ((selection.contains(current.test) || subject == Subject::Imports) && current.begin < next.begin) {
            m_stretches.push_back({current.begin, next.begin});
        }
        current = next;
    };
    std::ranges::for_each(footprint.phases, enter);
    enter({.begin = footprint.stepCount()});

    m_ranToEnd = ranToEnd(footprint, selection, !m_stretches.empty());
    m_hasGap = std::ranges::any_of(footprint.gaps, [&](const Gap& gap) { return selection.contains(gap.test); });
}

std::optional<ScopeFilter::Stretch> ScopeFilter::stretchFrom(Step step) const {
    const auto stretch = std::ranges::upper_bound(m_stretches, step, {}, &Stretch::end);
    return stretch == m_stretches.end() ? std::nullopt : std::optional(*stretch);
}

bool ScopeFilter::admits(Step step) const {
    const std::optional<Stretch> stretch = admitsSiteAt(step) ? stretchFrom(step) : std::nullopt;
    return stretch && stretch->begin <= step;
}

bool ScopeFilter::coversTest(TestId test) const {
    if (m_test.empty()) {
        return test != whileLoading;
    }
    return test < m_footprint->tests.size() && testMatches(m_test, m_footprint->tests[test]);
}

bool raisedException(const Footprint& footprint) {
    const auto passed = [](const TestResult& test) {
        return test.outcome == Outcome::Passed || test.outcome == Outcome::Skipped;
    };
    const bool loadingIsHarmless = !footprint.tests.empty() && std::ranges::all_of(footprint.tests, passed);
    const auto counts = [&](const Failure& failure) {
        return failure.status == Status::Error && !(failure.test == whileLoading && loadingIsHarmless);
    };
    return std::ranges::any_of(footprint.failures, counts) ||
           std::ranges::count(footprint.tests, Outcome::Error, &TestResult::outcome) > 0 ||
           (footprint.status == Status::Error && footprint.failures.empty());
}

} // namespace waymark
