#pragma once

#include "core/annotation/annotation.h"

/// The keys of a reference file, in the order in which they are written. Reading and writing both go by these lists:
/// `field(key, member)` is left out while the member has its default, and `field.required(key, member)` never is.
namespace waymark::reference_fields {

/// `Type` or a kind derived from it, const or not.
template <typename Actual, typename Type>
concept Is = std::derived_from<std::remove_const_t<Actual>, Type>;

/// The words for an enumeration's members, in order.
inline std::vector<std::string_view> wordsFor(Occurrences /*type*/) {
    return {"first", "any"};
}

inline std::vector<std::string_view> wordsFor(Origin::Pointing /*type*/) {
    return {"value", "states", "passes", "expression"};
}

inline std::vector<std::string_view> wordsFor(ObservationKind /*type*/) {
    std::vector<std::string_view> words;
    while (words.size() <= static_cast<std::size_t>(ObservationKind::Pass)) {
        words.push_back(name(static_cast<ObservationKind>(words.size())));
    }
    return words;
}

inline std::vector<std::string_view> wordsFor(Invariant /*type*/) {
    return invariantNames();
}

inline std::vector<std::string_view> wordsFor(Growth /*type*/) {
    return growthNames();
}

void list(auto& field, Is<Origin> auto& origin) {
    field("pointing", origin.pointing);
    field("submission", origin.submission);
    field("test", origin.test);
    field("everyTest", origin.everyTest);
    field("file", origin.file);
    field("function", origin.function);
    field("variable", origin.variable);
    field("line", origin.line);
    field("cellPlace", origin.cellPlace);
    field("lineText", origin.lineText);
    field("expression", origin.expression);
    field("kind", origin.kind);
    field("first", origin.first);
    field("count", origin.count);
    field("fromEnd", origin.fromEnd);
    field("digest", origin.digest);
}

void list(auto& field, Is<Scope> auto& scope) {
    field("function", scope.function);
    field("variable", scope.variable);
    field("test", scope.test);
    field("kinds", scope.kinds);
}

void list(auto& field, Is<ValueQuery> auto& query) {
    field("conditions", query.conditions);
    field("formula", query.formula);
    if (query.conditions.empty()) {
        field.required("value", query.expected);
    } else {
        field("value", query.expected);
    }
    field("pattern", query.isPattern);
    field("atol", query.options.atol);
    field("rtol", query.options.rtol);
    field("enforceType", query.options.enforceType);
    field("ignoreIndex", query.options.ignoreIndex);
    field("ignoreColumnOrder", query.options.ignoreColumnOrder);
    field("invariants", query.invariants);
    field("customInvariant", query.customInvariant);
    field("comparison", query.comparison);
    list(field, query.scope);
}

void list(auto& field, Is<CallQuery> auto& query) {
    field.required("callee", query.callee);
    list(field, query.scope);
}

void list(auto& field, Is<ImportQuery> auto& query) {
    field.required("module", query.module);
}

void list(auto& field, Is<ForbidTypeAnnotation> auto& forbidden) {
    field.required("type", forbidden.type);
    list(field, forbidden.scope);
}

void list(auto& field, Is<CustomGrowth> auto& custom) {
    field.required("name", custom.name);
    field.required("code", custom.code);
    field("rival", custom.isRival);
}

void list(auto& field, Is<TimeComplexityAnnotation> auto& complexity) {
    field.required("of", complexity.measured);
    field("classes", complexity.classes);
    field("customClasses", complexity.customClasses);
    field("atMost", complexity.atMost);
    field("argument", complexity.argument);
    field("test", complexity.scope.test);
}

void list(auto& field, Is<BeforeAnnotation> auto& before) {
    field("occurrences", before.occurrences);
}

void list(auto& field, Is<CollectionAnnotation> auto& collection) {
    field("ordered", collection.ordered);
}

template <typename Kind>
    requires std::is_empty_v<Kind>
void list(auto& /*field*/, Kind& /*kind*/) {}

/// All but `kind`, which comes first and decides what else there is.
void list(auto& field, Is<Annotation> auto& annotation) {
    std::visit([&](auto& kind) { list(field, kind); }, annotation.kind);
    field("name", annotation.name);
    field("group", annotation.group);
    field("limit", annotation.limit);
    field("points", annotation.points, 1.0);
    field("successMessage", annotation.successMessage);
    field("failureMessage", annotation.failureMessage);
    field("origin", annotation.origin);
    field("children", annotation.children);
}

/// All but `version`.
void list(auto& field, Is<Reference> auto& reference) {
    field("name", reference.name);
    field("displayName", reference.displayName);
    field.required("annotations", reference.annotations);
}

} // namespace waymark::reference_fields
