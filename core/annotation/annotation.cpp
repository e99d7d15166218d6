#include "core/annotation/annotation.h"

#include <array>
#include <atomic>
#include <tuple>
#include <unordered_map>

namespace waymark {

namespace {

template <typename Kind>
constexpr KindInfo kindRow(std::string_view key, std::string_view title, Arity arity) {
    return {key, title, arity, [] { return AnnotationKind(Kind{}); }};
}

constexpr std::array kindTable{
    kindRow<ValueAnnotation>("value", "Value", Arity::Leaf),
    kindRow<ReturnValueAnnotation>("return-value", "Return value", Arity::Leaf),
    kindRow<AttributeAnnotation>("attribute", "Attributes", Arity::Leaf),
    kindRow<RequireCallAnnotation>("require-call", "Require call", Arity::Leaf),
    kindRow<ForbidCallAnnotation>("forbid-call", "Forbid call", Arity::Leaf),
    kindRow<RequireImportAnnotation>("require-import", "Require import", Arity::Leaf),
    kindRow<ForbidImportAnnotation>("forbid-import", "Forbid import", Arity::Leaf),
    kindRow<ForbidTypeAnnotation>("forbid-type", "Forbid type", Arity::Leaf),
    kindRow<TimeComplexityAnnotation>("time-complexity", "Time complexity", Arity::Leaf),
    kindRow<BeforeAnnotation>("before", "In order", Arity::Any),
    kindRow<AndAnnotation>("and", "All of", Arity::Any),
    kindRow<OrAnnotation>("or", "Any of", Arity::Any),
    kindRow<XorAnnotation>("xor", "Exactly one of", Arity::Any),
    kindRow<NotAnnotation>("not", "Not", Arity::One),
    kindRow<CollectionAnnotation>("collection", "Collection", Arity::Any),
};
static_assert(kindTable.size() == std::variant_size_v<AnnotationKind>);

template <typename Base, typename Variant>
Base* baseOf(Variant& kind) {
    return std::visit(
        []<typename Kind>(Kind& alternative) -> Base* {
            if constexpr (std::is_base_of_v<Base, Kind>) {
                return &alternative;
            }
            return nullptr;
        },
        kind);
}

template <typename Result, typename Variant>
Result* scopeIn(Variant& kind) {
    return std::visit(
        [](auto& alternative) -> Result* {
            if constexpr (requires { alternative.scope; }) {
                return &alternative.scope;
            }
            return nullptr;
        },
        kind);
}

} // namespace

AnnotationId newAnnotationId() {
    static std::atomic<AnnotationId> last = 0;
    return ++last;
}

bool Annotation::operator==(const Annotation& other) const {
    const auto content = [](const Annotation& a) {
        return std::tie(a.kind, a.name, a.group, a.limit, a.points, a.successMessage, a.failureMessage, a.origin,
                        a.children);
    };
    return content(*this) == content(other);
}

std::span<const KindInfo> annotationKinds() {
    return kindTable;
}

const KindInfo& kindInfo(const AnnotationKind& kind) {
    return kindTable.at(kind.index());
}

Arity arity(const AnnotationKind& kind) {
    return kindInfo(kind).arity;
}

bool allowsChildCount(const AnnotationKind& kind, std::size_t count) {
    return arity(kind) == Arity::Any || count == (arity(kind) == Arity::One ? 1 : 0);
}

const ValueQuery* valueQuery(const AnnotationKind& kind) {
    return baseOf<const ValueQuery>(kind);
}

ValueQuery* valueQuery(AnnotationKind& kind) {
    return baseOf<ValueQuery>(kind);
}

const CallQuery* callQuery(const AnnotationKind& kind) {
    return baseOf<const CallQuery>(kind);
}

CallQuery* callQuery(AnnotationKind& kind) {
    return baseOf<CallQuery>(kind);
}

const ImportQuery* importQuery(const AnnotationKind& kind) {
    return baseOf<const ImportQuery>(kind);
}

ImportQuery* importQuery(AnnotationKind& kind) {
    return baseOf<ImportQuery>(kind);
}

const Scope* scopeOf(const AnnotationKind& kind) {
    return scopeIn<const Scope>(kind);
}

Scope* scopeOf(AnnotationKind& kind) {
    return scopeIn<Scope>(kind);
}

bool forbids(const AnnotationKind& kind) {
    return std::holds_alternative<ForbidCallAnnotation>(kind) || std::holds_alternative<ForbidImportAnnotation>(kind) ||
           std::holds_alternative<ForbidTypeAnnotation>(kind);
}

std::optional<Likeness> likenessOf(const AnnotationKind& kind) {
    if (std::holds_alternative<AttributeAnnotation>(kind)) {
        return Likeness::Attributes;
    }
    const ValueQuery* query = valueQuery(kind);
    return query != nullptr && query->isPattern ? std::optional(Likeness::Pattern) : std::nullopt;
}

std::optional<Occurrences> orderOf(const AnnotationKind& kind) {
    if (const auto* before = std::get_if<BeforeAnnotation>(&kind)) {
        return before->occurrences;
    }
    const auto* collection = std::get_if<CollectionAnnotation>(&kind);
    return collection != nullptr && collection->ordered ? std::optional(Occurrences::Any) : std::nullopt;
}

std::size_t depth(const Annotation& annotation) {
    std::size_t below = 0;
    for (const Annotation& child : annotation.children) {
        below = std::max(below, depth(child));
    }
    return below + 1;
}

void renewIds(Annotation& annotation) {
    annotation.id = newAnnotationId();
    std::ranges::for_each(annotation.children, renewIds);
}

const Annotation* findAnnotation(std::span<const Annotation> annotations, AnnotationId id) {
    for (const Annotation& annotation : annotations) {
        if (const Annotation* found = annotation.id == id ? &annotation : findAnnotation(annotation.children, id)) {
            return found;
        }
    }
    return nullptr;
}

std::vector<bool> withinLimits(std::span<const Annotation> annotations) {
    std::unordered_map<std::string_view, std::uint32_t> keptByName;
    std::vector<bool> within;
    for (const Annotation& annotation : annotations) {
        std::uint32_t& kept = keptByName[annotation.name];
        within.push_back(!annotation.limit || kept < *annotation.limit);
        if (within.back() && !annotation.name.empty()) {
            ++kept;
        }
    }
    return within;
}

} // namespace waymark
