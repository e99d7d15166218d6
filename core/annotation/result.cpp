#include "core/annotation/result.h"

#include <absl/container/flat_hash_map.h>

#include <array>

namespace waymark {

namespace {

/// Gathers feedback: children before their parent, and one line for each name.
class Feedback {
public:
    void add(std::span<const Annotation> annotations, std::span<const AnnotationResult> results,
             bool unmetAreSilent = false) {
        for (std::size_t i = 0; i < std::min(annotations.size(), results.size()); ++i) {
            const Annotation& annotation = annotations[i];
            const AnnotationResult& result = results[i];
            if (result.counts && (result.isMet() || !unmetAreSilent)) {
                add(annotation.children, result.children,
                    result.isMet() && (annotation.is<OrAnnotation>() || annotation.is<XorAnnotation>()));
                addOwn(annotation, result.isMet());
            }
        }
    }

    [[nodiscard]] std::vector<Message> messages() const {
        std::vector<Message> messages;
        for (const Line& line : m_lines) {
            if (!line.anyFailed && line.success != nullptr) {
                messages.push_back({line.success->successMessage, true, line.success->id});
            } else if (const Annotation* source = line.failure != nullptr ? line.failure : line.spareFailure;
                       line.anyFailed && source != nullptr) {
                messages.push_back({source->failureMessage, false, source->id});
            }
        }
        return messages;
    }

private:
    /// Each pointer is to the first of the line's annotations that has such a message.
    struct Line {
        bool anyFailed = false;
        const Annotation* success = nullptr;
        const Annotation* failure = nullptr;
        const Annotation* spareFailure = nullptr; ///< Is met, but speaks for namesakes that fail without a message.
    };

    void addOwn(const Annotation& annotation, bool isMet) {
        const std::size_t place = annotation.name.empty()
                                      ? m_lines.size()
                                      : m_placeByName.try_emplace(annotation.name, m_lines.size()).first->second;
        Line& line = place < m_lines.size() ? m_lines[place] : m_lines.emplace_back();
        line.anyFailed |= !isMet;
        if (line.success == nullptr && !annotation.successMessage.empty()) {
            line.success = &annotation;
        }
        const Annotation*& failure = isMet ? line.spareFailure : line.failure;
        if (failure == nullptr && !annotation.failureMessage.empty()) {
            failure = &annotation;
        }
    }

    std::vector<Line> m_lines;
    absl::flat_hash_map<std::string_view, std::size_t> m_placeByName;
};

/// Top-level annotations that count once: those of one name, or one without.
struct Award {
    double points = 1;
    bool isEarned = true;
};

std::vector<Award> awardsOf(std::span<const Annotation> annotations, std::span<const AnnotationResult> results) {
    std::vector<Award> awards;
    absl::flat_hash_map<std::string_view, std::size_t> placeByName;
    for (std::size_t i = 0; i < std::min(annotations.size(), results.size()); ++i) {
        if (!results[i].counts) {
            continue;
        }
        const std::string& name = annotations[i].name;
        const std::size_t place =
            name.empty() ? awards.size() : placeByName.try_emplace(name, awards.size()).first->second;
        Award& award = place < awards.size() ? awards[place] : awards.emplace_back();
        award.isEarned &= results[i].isMet();
        if (award.points == Award{}.points) {
            award.points = annotations[i].points;
        }
    }
    return awards;
}

} // namespace

std::string_view name(Verdict verdict) {
    static constexpr std::array names{"met", "unmet", "undecided"};
    return names.at(static_cast<std::size_t>(verdict));
}

double ReferenceResult::share() const {
    if (maxPoints > 0) {
        return points / maxPoints;
    }
    return satisfied ? 1 : 0;
}

const AnnotationResult* findResult(std::span<const AnnotationResult> results, AnnotationId id) {
    for (const AnnotationResult& result : results) {
        if (const AnnotationResult* found = result.id == id ? &result : findResult(result.children, id)) {
            return found;
        }
    }
    return nullptr;
}

std::vector<Message> messagesFor(std::span<const Annotation> annotations, std::span<const AnnotationResult> results) {
    Feedback feedback;
    feedback.add(annotations, results);
    return feedback.messages();
}

ReferenceResult summarise(const Reference& reference, std::vector<AnnotationResult> results) {
    ReferenceResult summary{.name = reference.name,
                            .displayName = reference.displayName.empty() ? reference.name : reference.displayName,
                            .satisfied = true,
                            .messages = messagesFor(reference.annotations, results)};
    for (const Award& award : awardsOf(reference.annotations, results)) {
        summary.satisfied &= award.isEarned;
        summary.points += award.isEarned ? award.points : 0;
        summary.maxPoints += award.points;
    }
    summary.results = std::move(results);
    return summary;
}

ReferenceScore scoreReferences(std::span<const ReferenceResult> results) {
    if (results.empty()) {
        return {};
    }
    const auto best = std::ranges::max_element(
        results, {}, [](const ReferenceResult& result) { return std::pair(result.share(), result.satisfied); });
    const double maxPoints = std::ranges::max_element(results, {}, &ReferenceResult::maxPoints)->maxPoints;
    // Dividing and multiplying by the same total could leave a rounding error in a grade.
    const double points = best->maxPoints == maxPoints ? best->points : best->share() * maxPoints;
    return {.chosen = static_cast<std::size_t>(best - results.begin()), .points = points, .maxPoints = maxPoints};
}

} // namespace waymark
