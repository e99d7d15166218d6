#include "ui/builder/annotation_commands.h"

#include <algorithm>

namespace waymark::ui {

SpliceAnnotations::SpliceAnnotations(References& references, Place at, int leaving, std::vector<Annotation> arriving)
    : m_references(references), m_at(at), m_leaving(leaving), m_arriving(std::move(arriving)) {}

void SpliceAnnotations::redo() {
    std::vector<Annotation> left = m_references.take(m_at, m_leaving);
    m_leaving = static_cast<int>(m_arriving.size());
    m_references.insert(m_at, std::exchange(m_arriving, std::move(left)));
}

MoveAnnotation::MoveAnnotation(References& references, AnnotationId annotation, Place to)
    : m_references(references), m_annotation(annotation), m_to(to) {}

SetOptions::SetOptions(const QString& action, References& references, std::vector<Annotation> options, QString mergeKey)
    : QUndoCommand(action), m_references(references), m_options(std::move(options)), m_mergeKey(std::move(mergeKey)) {}

void SetOptions::redo() {
    for (Annotation& options : m_options) {
        options = m_references.replaceOptions(std::move(options));
    }
}

int SetOptions::id() const {
    constexpr int setOptionsId = 0x0b01;
    return m_mergeKey.isEmpty() ? -1 : setOptionsId;
}

bool SetOptions::mergeWith(const QUndoCommand* other) {
    const auto* next = dynamic_cast<const SetOptions*>(other);
    if (next == nullptr || next->m_mergeKey != m_mergeKey ||
        !std::ranges::equal(m_options, next->m_options, {}, &Annotation::id, &Annotation::id)) {
        return false;
    }
    setObsolete(std::ranges::all_of(m_options, [this](const Annotation& before) {
        return before == optionsOf(*m_references.annotation(before.id));
    }));
    return true;
}

Annotation optionsOf(const Annotation& annotation) {
    Annotation options = annotation;
    options.children = {};
    return options;
}

} // namespace waymark::ui
