#include "ui/document/reference_entry.h"

#include "core/annotation/reference_json.h"
#include "core/error.h"

#include <atomic>

namespace waymark::ui {
namespace {

ReferenceId newReferenceId() {
    static std::atomic<ReferenceId> last = 0;
    return ++last;
}

} // namespace

ReferenceEntry ReferenceEntry::fromFile(const TaskReference& file) {
    ReferenceEntry entry{.id = newReferenceId(), .name = file.name, .source = file};
    if (file.format != ReferenceFormat::Json) {
        entry.state = State::Compiling;
        return entry;
    }
    try {
        entry.reference = referenceFromJson(file.content.toStdString(), file.location().toStdString());
        entry.loaded = std::make_shared<const Reference>(entry.reference);
    } catch (const Error& error) {
        entry.state = State::Unreadable;
        entry.error = QString::fromUtf8(error.what());
    }
    return entry;
}

ReferenceEntry ReferenceEntry::fromReference(const QString& name, Reference reference) {
    return {.id = newReferenceId(), .name = name, .reference = std::move(reference)};
}

QString ReferenceEntry::location() const {
    return isEditable() ? TaskReference{.name = name}.location() : source.location();
}

TaskReference ReferenceEntry::toFile() const {
    if (!isEditable()) {
        return source;
    }
    const bool untouched = loaded && *loaded == reference;
    return {.name = name,
            .content = untouched ? source.content : QByteArray::fromStdString(referenceToJson(reference))};
}

} // namespace waymark::ui
