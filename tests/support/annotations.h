#pragma once

#include "core/annotation/annotation.h"

/// Short ways to write annotations: `before({value("1"), anyOf({value("2"), requireCall("sorted")})})`.
namespace waymark::test {

using Annotations = std::vector<Annotation>;

inline Annotation value(std::string_view literal, Scope scope = {}, MatchOptions options = {}) {
    return {.kind = ValueAnnotation{{Literal::parse(literal), options, std::move(scope)}}};
}

inline Annotation returns(std::string_view literal, Scope scope = {}) {
    return {.kind = ReturnValueAnnotation{{Literal::parse(literal), {}, std::move(scope)}}};
}

inline Annotation requireCall(std::string callee, Scope scope = {}) {
    return {.kind = RequireCallAnnotation{{std::move(callee), std::move(scope)}}};
}

inline Annotation forbidCall(std::string callee, Scope scope = {}) {
    return {.kind = ForbidCallAnnotation{{std::move(callee), std::move(scope)}}};
}

inline Annotation before(Annotations children, Occurrences occurrences = Occurrences::First) {
    return {.kind = BeforeAnnotation{occurrences}, .children = std::move(children)};
}

inline Annotation allOf(Annotations children) {
    return {.kind = AndAnnotation{}, .children = std::move(children)};
}

inline Annotation anyOf(Annotations children) {
    return {.kind = OrAnnotation{}, .children = std::move(children)};
}

inline Annotation oneOf(Annotations children) {
    return {.kind = XorAnnotation{}, .children = std::move(children)};
}

inline Annotation negated(Annotation child) {
    return {.kind = NotAnnotation{}, .children = {std::move(child)}};
}

inline Annotation collection(Annotations children, bool ordered = false) {
    return {.kind = CollectionAnnotation{ordered}, .children = std::move(children)};
}

} // namespace waymark::test
