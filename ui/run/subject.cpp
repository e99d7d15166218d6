#include "ui/run/subject.h"

#include "ui/run/wording.h"

namespace waymark::ui {

Subject Subject::valueAt(const SharedRun& run, Step step) {
    const Footprint& footprint = run->footprint();
    const Site& site = footprint.siteAt(step);
    if (site.kind == ObservationKind::Pass) {
        return {run, PointedLine{site.file, site.line}};
    }
    return {run, PointedValue{step, footprint.valueAt(step), {}}};
}

SubjectMimeData::SubjectMimeData(Subject subject) : m_subject(std::move(subject)) {
    setData(QString::fromLatin1(mimeType), {});
    if (const auto* pointed = std::get_if<PointedValue>(&m_subject.what)) {
        setText(Wording::value(pointed->value, Wording::copyLimit));
    }
}

Subject SubjectMimeData::subjectOf(const QMimeData* data) {
    const auto* own = qobject_cast<const SubjectMimeData*>(data);
    return own != nullptr ? own->m_subject : Subject();
}

} // namespace waymark::ui
