#include "core/annotation/scope.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <array>
#include <filesystem>

namespace waymark {

namespace {

using NameParts = std::vector<std::string>;

/// A name as it was meant. Taken literally, ` sorted()` would match nothing, and so let every absence pass.
std::string_view bareName(std::string_view typed) {
    const auto stripped = absl::StripAsciiWhitespace({typed.data(), typed.size()});
    typed = {stripped.data(), stripped.size()};
    return typed.ends_with("()") ? typed.substr(0, typed.size() - 2) : typed;
}

NameParts dottedParts(std::string_view text) {
    return absl::StrSplit(std::string(text), '.', absl::SkipEmpty());
}

bool occursInOrder(const NameParts& wanted, const NameParts& parts) {
    auto next = wanted.begin();
    for (const std::string& part : parts) {
        if (next != wanted.end() && *next == part) {
            ++next;
        }
    }
    return next == wanted.end();
}

bool hasDottedSuffix(std::string_view text, std::string_view suffix) {
    return text.ends_with(suffix) && (text.size() == suffix.size() || text[text.size() - suffix.size() - 1] == '.');
}

bool functionMatches(std::string_view wanted, const Site& site) {
    constexpr std::string_view lambda = ".<lambda>";
    std::string_view function = site.function;
    while (!hasDottedSuffix(function, wanted)) {
        if (site.kind == ObservationKind::Returned || !function.ends_with(lambda)) {
            return false;
        }
        function.remove_suffix(lambda.size());
    }
    return true;
}

/// `tests/test_sort.py::Small::test_x[3]`, taken apart.
struct TestName {
    explicit TestName(std::string_view text) {
        const std::size_t bracket = std::min(text.find('['), text.size());
        parameters = text.substr(bracket);
        text = text.substr(0, bracket);
        constexpr std::string_view endOfFile = ".py::";
        if (const std::size_t end = text.find(endOfFile); end != std::string_view::npos) {
            fileStem = std::filesystem::path(text.substr(0, end)).filename().string();
            text.remove_prefix(end + endOfFile.size());
        }
        qualifiers = dottedParts(absl::StrReplaceAll(std::string(text), {{"::", "."}}));
        if (!qualifiers.empty()) {
            simple = qualifiers.back();
            qualifiers.pop_back();
        }
    }

    std::string fileStem;
    NameParts qualifiers;
    std::string simple;
    std::string parameters;
};

bool isPythonBuiltin(std::string_view text) {
    static constexpr auto builtins = std::to_array<std::string_view>(
        {"abs",        "aiter",     "all",       "anext",    "any",        "ascii",       "bin",          "bool",
         "breakpoint", "bytearray", "bytes",     "callable", "chr",        "classmethod", "compile",      "complex",
         "delattr",    "dict",      "dir",       "divmod",   "enumerate",  "eval",        "exec",         "filter",
         "float",      "format",    "frozenset", "getattr",  "globals",    "hasattr",     "hash",         "help",
         "hex",        "id",        "input",     "int",      "isinstance", "issubclass",  "iter",         "len",
         "list",       "locals",    "map",       "max",      "memoryview", "min",         "next",         "object",
         "oct",        "open",      "ord",       "pow",      "print",      "property",    "range",        "repr",
         "reversed",   "round",     "set",       "setattr",  "slice",      "sorted",      "staticmethod", "str",
         "sum",        "super",     "tuple",     "type",     "vars",       "zip"});
    return std::ranges::find(builtins, text) != builtins.end();
}

/// A function with two public names knows only one of them, and which one can change with the library's version.
std::string_view mainName(std::string_view library, std::string_view name) {
    static constexpr auto aliases = std::to_array<std::array<std::string_view, 3>>({
        {"bisect", "bisect", "bisect_right"},
        {"bisect", "insort", "insort_right"},
        {"numpy", "amax", "max"},
        {"numpy", "amin", "min"},
        {"numpy", "absolute", "abs"},
        {"numpy", "around", "round"},
        {"numpy", "round_", "round"},
        {"numpy", "remainder", "mod"},
        {"numpy", "true_divide", "divide"},
        {"numpy", "conjugate", "conj"},
        {"pandas", "aggregate", "agg"},
        {"pandas", "isnull", "isna"},
        {"pandas", "notnull", "notna"},
        {"pandas", "to_list", "tolist"},
        {"pandas", "product", "prod"},
        {"pandas", "multiply", "mul"},
        {"pandas", "subtract", "sub"},
        {"pandas", "divide", "div"},
        {"pandas", "truediv", "div"},
    });
    const auto* const alias =
        std::ranges::find_if(aliases, [&](const auto& row) { return row[0] == library && row[1] == name; });
    return alias != aliases.end() ? alias->back() : name;
}

NameParts calleeParts(std::string_view callee) {
    NameParts parts = dottedParts(callee);
    if (parts.size() > 1) {
        if (parts.front() == "np") {
            parts.front() = "numpy";
        } else if (parts.front() == "pd") {
            parts.front() = "pandas";
        } else if (parts.front() == "builtins") {
            parts.erase(parts.begin());
        }
    }
    return parts;
}

} // namespace

bool siteMatches(const Scope& scope, const Site& site) {
    return (scope.kinds.empty() || scope.kinds.contains(site.kind)) &&
           (scope.variable.empty() || bareName(scope.variable) == bareName(site.variable)) &&
           (scope.function.empty() || functionMatches(bareName(scope.function), site));
}

bool testMatches(std::string_view wanted, const TestResult& test) {
    if (wanted == test.name) {
        return true;
    }
    const TestName asked(bareName(wanted));
    const TestName actual(test.name);
    const std::string fileStem = std::filesystem::path(test.file).stem().string();
    if (asked.simple != actual.simple || (!asked.parameters.empty() && asked.parameters != actual.parameters) ||
        (!asked.fileStem.empty() && !fileStem.empty() && asked.fileStem != fileStem)) {
        return false;
    }
    NameParts known = actual.qualifiers;
    known.insert(known.begin(), fileStem);
    return occursInOrder(asked.qualifiers, known) || occursInOrder(actual.qualifiers, asked.qualifiers);
}

bool methodMatches(std::string_view wanted, std::string_view method) {
    static constexpr auto families = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"LinkedList", "Collection.Queue.Deque.List"},
        {"List", "Collection.List"},
        {"Vector", "Collection.List"},
        {"Stack", "Collection.List.Vector"},
        {"Deque", "Collection.Queue.Deque"},
        {"Queue", "Collection.Queue"},
        {"Set", "Collection.Set"},
        {"Map", "Map"},
    });
    // As the call is written in source. Which stream is printed to is not recorded.
    const NameParts asked =
        dottedParts(absl::StrReplaceAll(std::string(bareName(wanted)), {{"::", "."},
                                                                        {"::new", ""},
                                                                        {"new ", ""},
                                                                        {"<>", ""},
                                                                        {".<init>", ""},
                                                                        {"System.out", "PrintStream"},
                                                                        {"System.err", "PrintStream"}}));
    NameParts actual = dottedParts(method);
    if (asked.empty() || actual.empty() || asked.back() != actual.back()) {
        return false;
    }
    if (method.starts_with("java.util.") && actual.size() > 3) {
        const auto type = actual.end() - 2;
        const auto* family =
            std::ranges::find_if(families, [&](const auto& row) { return type->ends_with(row.first); });
        const NameParts supertypes = dottedParts(family != families.end() ? family->second : "");
        actual.insert(type, supertypes.begin(), supertypes.end());
    }
    return occursInOrder(asked, actual);
}

bool calleeMatches(std::string_view wanted, std::string_view callee) {
    const NameParts asked = calleeParts(bareName(wanted));
    NameParts actual = calleeParts(callee);
    if (asked.empty() || actual.empty() ||
        mainName(actual.front(), asked.back()) != mainName(actual.front(), actual.back())) {
        return false;
    }
    actual.back() = asked.back();
    return asked.size() == 1 && isPythonBuiltin(asked.front()) ? actual.size() == 1 : occursInOrder(asked, actual);
}

} // namespace waymark
