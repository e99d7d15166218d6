#pragma once

#include "core/footprint/footprint.h"

#include <set>

namespace waymark {

/// The part of a run in which a leaf looks. A member that is empty restricts nothing. Here and in a callee, space
/// around a name and `()` after it are ignored.
struct Scope {
    /// Site::function or a dotted suffix of it. A lambda belongs to the function around it, but for what it returns.
    std::string function;
    std::string variable;
    /// See testMatches().
    std::string test;
    /// Of the value kinds.
    std::set<ObservationKind> kinds;

    bool operator==(const Scope&) const = default;
};

/// Whether the scope's function, variable and kinds admit what is observed at `site`.
[[nodiscard]] bool siteMatches(const Scope& scope, const Site& site);

/// Whether `wanted` names the test. Either may be qualified by class or file, with `.` or `::`, and `test_x` names
/// each of `test_x[3]` and `test_x[4]`.
[[nodiscard]] bool testMatches(std::string_view wanted, const TestResult& test);

/// Whether `wanted` names a recorded callee: the last parts are equal and its earlier parts occur in order, so that
/// `push` names `Stack.push` and `numpy.sum` names `numpy.ndarray.sum`. `np`, `pd` and `builtins` are understood. The
/// bare name of a Python builtin names only that builtin.
[[nodiscard]] bool calleeMatches(std::string_view wanted, std::string_view callee);

/// The same for a Java callee, whose value has the type `Method`. `sort` and `Arrays.sort` match
/// `java.util.Arrays.sort`, and `List.sort` matches `java.util.ArrayList.sort`.
[[nodiscard]] bool methodMatches(std::string_view wanted, std::string_view method);

} // namespace waymark
