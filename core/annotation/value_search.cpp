#include "core/annotation/leaf_search.h"

#include "core/value/java_types.h"

#include "core/value/family.h"

#include <map>

namespace waymark {
namespace {

/// The values of a query's initial conditions, for one test or, with noTest, for the whole run.
struct ConditionValues {
    TestId test = noTest;
    std::vector<Value> values;
};

/// A test goes by the last value that it set or, failing that, by the last one set outside any test.
std::vector<ConditionValues> conditionValues(const ValueQuery& query, const Footprint& footprint,
                                             const ScopeFilter& filter) {
    std::map<TestId, std::map<std::string_view, ValueId>> latest;
    for (const InitialCondition& condition : footprint.conditions) {
        if (std::ranges::count(query.conditions, condition.name) > 0) {
            latest[condition.test < whileLoading ? condition.test : noTest][condition.name] = condition.value;
        }
    }
    const auto shared = latest[noTest];
    std::vector<ConditionValues> found;
    for (auto& [test, own] : latest) {
        own.insert(shared.begin(), shared.end());
        ConditionValues set{test};
        for (const std::string& name : query.conditions) {
            if (own.contains(name)) {
                set.values.push_back(footprint.values[own[name]]);
            }
        }
        if (set.values.size() == query.conditions.size() && (test == noTest || filter.coversTest(test))) {
            found.push_back(std::move(set));
        }
    }
    return found;
}

template <typename Matcher>
ValueScan::Test testBy(const auto&... arguments) {
    return [matcher = std::make_shared<Matcher>(arguments...)](Value value) { return matcher->matches(value); };
}

/// Copies of it wait in the batch.
class ValueSearch {
public:
    ValueSearch(const AnnotationKind& kind, const FootprintIndex& index, CodeBatch& batch, LeafMatches& matches)
        : m_kind(&kind), m_query(valueQuery(kind)), m_index(&index), m_batch(&batch), m_matches(&matches) {}

    void find(const Literal& expected, TestId test) const {
        if (!m_query->comparison.source.empty() || !m_query->customInvariant.source.empty()) {
            findByCode(expected, test);
        } else if (const std::optional<Likeness> likeness = likenessOf(*m_kind)) {
            findAmong(observedValues(), test, [expected, likeness, query = m_query] {
                return testBy<PatternMatcher>(expected.value(), *likeness, query->invariants, query->options);
            });
        } else if (!m_query->invariants.empty()) {
            findAmong(observedValues(), test, [expected, query = m_query] {
                return testBy<InvariantMatcher>(expected.value(), query->invariants, query->options);
            });
        } else {
            findAmong(m_index->candidates(expected.value(), m_query->options), test, [expected, query = m_query] {
                return [wanted = expected.value(), query](Value seen) { return matches(wanted, seen, query->options); };
            });
        }
    }

    void findFromConditions() const {
        const Footprint& footprint = m_index->footprint();
        const std::vector<ConditionValues> sets = conditionValues(*m_query, footprint, m_matches->filter());
        if (sets.empty()) {
            const auto unset = std::ranges::find_if(m_query->conditions, [&](const std::string& name) {
                return std::ranges::count(footprint.conditions, name, &InitialCondition::name) == 0;
            });
            m_matches->notes.problem = unset != m_query->conditions.end()
                                           ? "the run never set the initial condition " + *unset
                                           : "no test in its scope set its initial conditions";
        }
        for (const auto& [test, values] : sets) {
            try {
                findFrom(values, test);
            } catch (const Error& error) {
                m_matches->notes.problem = std::string("an initial condition cannot be used. ") + error.what();
            }
        }
    }

private:
    void findFrom(const std::vector<Value>& values, TestId test) const {
        const auto expect = [*this, test](const Literal& expected) {
            m_matches->notes.expected = m_matches->notes.expected.value_or(expected);
            find(expected, test);
        };
        if (m_query->formula.source.empty()) {
            expect(Literal::of(values.front()));
            return;
        }
        std::vector<std::string> arguments(values.size());
        std::ranges::transform(values, arguments.begin(), [](Value value) { return Literal::of(value).text(); });
        m_batch->call("the formula", m_query->formula, arguments, [*this, expect](const CodeOutcome& outcome) {
            if (outcome.result) {
                expect(*outcome.result);
            } else {
                m_matches->notes.problem = outcome.problem;
            }
        });
    }

    void findByCode(const Literal& expected, TestId test) const {
        const ValueStore& store = m_index->footprint().values;
        std::vector<ValueId> candidates = valuesInScope(*m_index, m_matches->filter());
        std::erase_if(candidates, [&](ValueId id) {
            return store[id].kind() == Kind::Opaque ||
                   (m_query->options.enforceType && commonTypeName(store[id]) != commonTypeName(expected.value()));
        });
        // The likeliest go first, in case time runs out.
        const auto sortOf = [](Value value) {
            return std::pair(familyOf(value.kind()), isList(value.kind()) ? value.size() : 0);
        };
        std::ranges::stable_partition(candidates,
                                      [&](ValueId id) { return sortOf(store[id]) == sortOf(expected.value()); });
        m_batch->compare(*m_query, expected, std::holds_alternative<AttributeAnnotation>(*m_kind),
                         std::move(candidates), [*this, test](const CodeOutcome& outcome) {
                             add(outcome.matches, test);
                             m_matches->notes.exception = outcome.exception;
                             if (!outcome.problem.empty()) {
                                 m_matches->notes.problem = outcome.problem;
                             }
                         });
    }

    [[nodiscard]] std::vector<ValueId> observedValues() const {
        std::vector<ValueId> found;
        for (ValueId id = 0; id < m_index->footprint().values.size(); ++id) {
            if (!m_index->steps(id).empty()) {
                found.push_back(id);
            }
        }
        return found;
    }

    void findAmong(std::vector<ValueId> candidates, TestId test, const auto& makeTest) const {
        const Footprint& footprint = m_index->footprint();
        if (m_query->conditions.empty() && ValueScan::suits(candidates.size(), footprint)) {
            m_matches->scanBy({*m_index, candidates, makeTest});
            return;
        }
        std::erase_if(candidates, [&, isMatch = makeTest()](ValueId id) { return !isMatch(footprint.values[id]); });
        add(candidates, test);
    }

    void add(const std::vector<ValueId>& values, TestId test) const {
        const Footprint& footprint = m_index->footprint();
        std::vector<std::span<const Step>> lists;
        for (const ValueId value : values) {
            const std::span<const Step> steps = m_index->steps(value);
            if (test == noTest) {
                lists.push_back(steps);
                continue;
            }
            for (std::size_t i = 0; i < footprint.phases.size(); ++i) {
                if (footprint.phases[i].test == test) {
                    const Step end =
                        i + 1 < footprint.phases.size() ? footprint.phases[i + 1].begin : footprint.stepCount();
                    lists.emplace_back(std::ranges::lower_bound(steps, footprint.phases[i].begin),
                                       std::ranges::lower_bound(steps, end));
                }
            }
        }
        m_matches->add(lists);
    }

    const AnnotationKind* m_kind;
    const ValueQuery* m_query;
    const FootprintIndex* m_index;
    CodeBatch* m_batch;
    LeafMatches* m_matches;
};

} // namespace

void searchValues(const AnnotationKind& kind, const FootprintIndex& index, CodeBatch& batch, LeafMatches& matches) {
    const ValueSearch search(kind, index, batch, matches);
    if (const ValueQuery& query = *valueQuery(kind); query.conditions.empty()) {
        search.find(query.expected, noTest);
    } else {
        search.findFromConditions();
    }
}

std::vector<ValueId> valuesInScope(const FootprintIndex& index, const ScopeFilter& filter) {
    const Footprint& footprint = index.footprint();
    std::vector<bool> isListed(footprint.values.size());
    std::vector<ValueId> values;
    for (auto stretch = filter.stretchFrom(0); stretch; stretch = filter.stretchFrom(stretch->end)) {
        for (Step step = stretch->begin; step < stretch->end; ++step) {
            const ValueId value = footprint.observations[step].value;
            if (!isListed[value] && filter.admitsSiteAt(step) && isValueKind(footprint.siteAt(step).kind)) {
                isListed[value] = true;
                values.push_back(value);
            }
        }
    }
    return values;
}

} // namespace waymark
