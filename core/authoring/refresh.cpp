#include "core/authoring/refresh.h"

#include "core/annotation/description.h"

#include <absl/strings/str_cat.h>

#include <algorithm>
#include <map>

namespace waymark {
namespace {

/// Whether a child of an order is one of its states, and not something that was put there later.
bool isState(const Annotation& child) {
    return valueQuery(child.kind) != nullptr && !child.origin;
}

bool isOrderOfTest(const Annotation& child, const Origin& group) {
    return child.origin && child.origin->pointing == group.pointing && !child.origin->everyTest &&
           child.origin->variable == group.variable;
}

/// The annotations that were taken from each test, by its name.
using TakenByTest = std::map<std::string, std::vector<const Annotation*>>;

/// Whether the test of that name is gone, and `test` has the very values that were taken from it.
bool isNowIn(Origin origin, const std::string& test, const PointerFinder& pointerFor) {
    try {
        Pointer* pointer = pointerFor(origin.submission);
        if (pointer == nullptr || pointer->footprint().findTest(std::exchange(origin.test, test))) {
            return false;
        }
        return pointer->takeAgain(origin).origin->digest == origin.digest;
    } catch (const Error&) {
        return false;
    }
}

/// A test that is gone was renamed if just one test that nothing was taken from gives all that it gave.
std::optional<std::string> newNameOf(const std::string& test, const TakenByTest& taken, const Footprint& solution,
                                     const PointerFinder& pointerFor) {
    std::vector<std::string> fitting;
    for (const TestResult& other : solution.tests) {
        const auto isThere = [&](const Annotation* each) { return isNowIn(*each->origin, other.name, pointerFor); };
        if (!taken.contains(other.name) && std::ranges::all_of(taken.at(test), isThere)) {
            fitting.push_back(other.name);
        }
    }
    return fitting.size() == 1 ? std::optional(fitting.front()) : std::nullopt;
}

/// Puts the new name of each renamed test wherever the old one stands, also in annotations that were made by hand.
void followRenamedTests(Refresh& refresh, const PointerFinder& pointerFor) {
    const Pointer* solution = pointerFor({});
    if (solution == nullptr) {
        return;
    }
    TakenByTest taken;
    forEachAnnotation(refresh.annotations, [&](const Annotation& each) {
        if (each.origin && !each.origin->test.empty()) {
            taken[each.origin->test].push_back(&each);
        }
    });
    std::map<std::string, std::string> names;
    for (const auto& [test, annotations] : taken) {
        if (const auto name = newNameOf(test, taken, solution->footprint(), pointerFor)) {
            names[test] = *name;
            refresh.changes.push_back(
                {RefreshChange::Kind::Changed, annotations.front()->id, "the name of a test", test, *name});
        }
    }
    const auto rename = [&](std::string& test) { test = names.contains(test) ? names[test] : test; };
    forEachAnnotation(refresh.annotations, [&](Annotation& each) {
        if (Scope* scope = scopeOf(each.kind)) {
            rename(scope->test);
        }
        if (each.origin) {
            rename(each.origin->test);
        }
    });
}

class Refresher {
public:
    Refresher(const PointerFinder& pointerFor, std::vector<RefreshChange>& changes)
        : m_pointerFor(pointerFor), m_changes(changes) {}

    void visit(Annotation& annotation) {
        try {
            if (Pointer* pointer = annotation.origin ? m_pointerFor(annotation.origin->submission) : nullptr) {
                update(annotation, pointer->takeAgain(*annotation.origin));
            }
        } catch (const Error& error) {
            note(RefreshChange::Kind::Lost, annotation, describe(annotation), error.what());
            if (annotation.origin->everyTest) {
                return;
            }
        }
        for (Annotation& child : annotation.children) {
            visit(child);
        }
    }

private:
    void note(RefreshChange::Kind kind, const Annotation& taken, std::string before, std::string after) {
        m_changes.push_back({kind, taken.id, describe(*taken.origin), std::move(before), std::move(after)});
    }

    void update(Annotation& old, Annotation fresh) {
        const Origin before = *std::exchange(old.origin, fresh.origin);
        if (before.digest == fresh.origin->digest) {
            return;
        }
        if (before.everyTest) {
            updateTests(old, before, std::move(fresh));
        } else if (before.pointing != Origin::Pointing::Value) {
            updateStates(old, std::move(fresh));
        } else if (valueQuery(old.kind) != nullptr) {
            updateValue(old, old, fresh);
        }
    }

    void updateValue(const Annotation& taken, Annotation& leaf, const Annotation& fresh) {
        Literal& expected = valueQuery(leaf.kind)->expected;
        const Literal& now = valueQuery(fresh.kind)->expected;
        if (expected != now) {
            note(RefreshChange::Kind::Changed, taken, display(expected.value()), display(now.value()));
            expected = now;
        }
    }

    /// States are paired by position, so that a message about the second pass stays with the second pass.
    void updateStates(Annotation& order, Annotation fresh) {
        std::vector<Annotation> children;
        std::optional<ValueQuery> lastQuery;
        std::ptrdiff_t afterStates = 0;
        auto next = fresh.children.begin();
        for (Annotation& child : order.children) {
            if (isState(child) && next == fresh.children.end()) {
                note(RefreshChange::Kind::Removed, order, describe(child), {});
                continue;
            }
            if (isState(child)) {
                updateValue(order, child, *next++);
                lastQuery = *valueQuery(child.kind);
                afterStates = std::ssize(children) + 1;
            }
            children.push_back(std::move(child));
        }
        for (; next != fresh.children.end(); ++next) {
            if (lastQuery) {
                valueQuery(next->kind)->options = lastQuery->options;
                valueQuery(next->kind)->scope = lastQuery->scope;
            }
            note(RefreshChange::Kind::Added, order, {}, describe(*next));
            children.insert(children.begin() + afterStates++, std::move(*next));
        }
        order.children = std::move(children);
    }

    void updateTests(Annotation& group, const Origin& before, Annotation fresh) {
        std::erase_if(group.children, [&](const Annotation& child) {
            if (!isOrderOfTest(child, before)) {
                return false;
            }
            const auto sameTest = [&](const Annotation& order) { return order.origin->test == child.origin->test; };
            const bool stays = std::erase_if(fresh.children, sameTest) > 0;
            if (!stays) {
                note(RefreshChange::Kind::Removed, child, summary(child), {});
            }
            return !stays;
        });
        for (Annotation& order : fresh.children) {
            note(RefreshChange::Kind::Added, order, {}, summary(order));
            group.children.push_back(std::move(order));
        }
    }

    static std::string summary(const Annotation& order) {
        std::string text;
        for (const Annotation& state : order.children) {
            absl::StrAppend(&text, text.empty() ? "" : " → ", describe(state, 24));
        }
        return text;
    }

    const PointerFinder& m_pointerFor;
    std::vector<RefreshChange>& m_changes;
};

} // namespace

bool Refresh::changesAnything() const {
    return std::ranges::any_of(changes, [](const auto& change) { return change.kind != RefreshChange::Kind::Lost; });
}

bool canRefreshFrom(const Footprint& run, const std::string& submission) {
    if (!submission.empty()) {
        return run.failures.empty();
    }
    return run.status == Status::Ok && std::ranges::all_of(run.tests, [](const TestResult& test) {
               return test.outcome == Outcome::Passed || test.outcome == Outcome::Skipped;
           });
}

Refresh refresh(std::span<const Annotation> annotations, const PointerFinder& pointerFor) {
    Refresh result{{annotations.begin(), annotations.end()}};
    followRenamedTests(result, pointerFor);
    Refresher refresher(pointerFor, result.changes);
    for (Annotation& annotation : result.annotations) {
        refresher.visit(annotation);
    }
    return result;
}

std::string describe(const Origin& origin) {
    const std::string& name = origin.variable.empty() ? origin.expression : origin.variable;
    const std::string place =
        origin.cellPlace.empty() ? absl::StrCat(" on line ", origin.line) : " in " + origin.cellPlace;
    std::string text;
    switch (origin.pointing) {
    case Origin::Pointing::Value: text = absl::StrCat(name, place); break;
    case Origin::Pointing::Expression: text = absl::StrCat("each value of ", name, place); break;
    case Origin::Pointing::Passes: text = absl::StrCat(name, " after each pass of the loop", place); break;
    case Origin::Pointing::States:
        text = !origin.variable.empty()
                   ? absl::StrCat("the states of ", name)
                   : absl::StrCat(origin.kind == ObservationKind::Returned ? "the returns of " : "the results in ",
                                  origin.function.empty() ? origin.file : origin.function);
        break;
    }
    if (origin.everyTest || !origin.test.empty()) {
        absl::StrAppend(&text, ", in ", origin.everyTest ? "every test" : origin.test);
    }
    return origin.submission.empty() ? text : absl::StrCat(text, ", from ", origin.submission);
}

} // namespace waymark
