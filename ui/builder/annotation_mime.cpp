#include "ui/builder/annotation_mime.h"

#include "core/annotation/reference_json.h"

namespace waymark::ui {

AnnotationMimeData::AnnotationMimeData(std::vector<Annotation> annotations) {
    std::ranges::transform(annotations, std::back_inserter(m_ids), &Annotation::id);
    const QByteArray json = QByteArray::fromStdString(referenceToJson({.annotations = std::move(annotations)}));
    setData(mimeType, json);
    setText(QString::fromUtf8(json));
}

std::vector<Annotation> AnnotationMimeData::annotationsIn(const QMimeData& data) {
    const QByteArray json = data.hasFormat(mimeType) ? data.data(mimeType) : data.text().toUtf8();
    return referenceFromJson(json.toStdString(), tr("The clipboard").toStdString()).annotations;
}

} // namespace waymark::ui
