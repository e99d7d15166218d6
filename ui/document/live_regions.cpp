#include "ui/document/live_regions.h"

#include "core/error.h"
#include "core/task/source_text.h"
#include "ui/common/text.h"
#include "ui/common/text_change.h"
#include "ui/document/document.h"

namespace waymark::ui {
namespace {

Task regionInputs(const Task& task) {
    return {.language = task.language,
            .regionsMode = task.regionsMode,
            .files = task.files,
            .foundElsewhere = task.foundElsewhere};
}

/// What is typed at either edge of `range` lands outside it.
void shiftRange(TextRange& range, const TextChange& change) {
    const qsizetype end = change.start + change.removed;
    const qsizetype growth = change.added - change.removed;
    range.start = range.start >= end ? range.start + growth : std::min(range.start, change.start);
    range.end = range.end <= change.start ? range.end : std::max(range.end, end) + growth;
    range.end = std::max(range.start, range.end);
}

/// What is typed just inside the brackets lands between them.
void shiftBracketed(std::optional<TextRange>& inside, const TextChange& change) {
    if (inside) {
        TextRange whole{inside->start - 1, inside->end + 1};
        shiftRange(whole, change);
        inside = whole.end - whole.start >= 2 ? std::optional(TextRange{whole.start + 1, whole.end - 1}) : std::nullopt;
    }
}

void shiftRegions(TemplateRegions& file, const QString& text) {
    const TextChange change = TextChange::between(file.text, text);
    file.text = text;
    for (Element& element : file.elements) {
        shiftRange(element.range, change);
        shiftRange(element.nameRange, change);
        shiftBracketed(element.body, change);
        shiftBracketed(element.components, change);
    }
    for (LockedSpan& span : file.spans) {
        shiftRange(span.range, change);
    }
    for (TextRange& range : file.readOnly) {
        shiftRange(range, change);
    }
}

} // namespace

LiveRegions::LiveRegions(Document& document, RegionFinder finder, QObject* parent)
    : QObject(parent), m_document(document), m_finder(std::move(finder)), m_inputs(regionInputs(document.task())) {
    connect(&document, &Document::taskChanged, this, &LiveRegions::followTask);
    connect(&m_job, &LatestJob::failed, this, [this](const QString& message) { accept({{}, message}); });
    refresh();
}

QList<Problem> LiveRegions::problems() const {
    QList<Problem> all = m_regions.problems;
    if (!m_error.isEmpty()) {
        all.prepend({.message = m_error, .location = fileTypeName(FileType::Template)});
    }
    return all;
}

void LiveRegions::refresh() {
    if (!m_regions.files.isEmpty() || m_inputs.regionsMode != RegionsMode::Auto) {
        detect();
        return;
    }
    // The compiler takes a second to start, and the outline need not wait for it.
    m_job.start([task = m_inputs](const std::stop_token&) { return manualRegions(task); },
                [this](Regions manual) {
                    m_regions = std::move(manual);
                    detect();
                    Q_EMIT changed();
                });
}

void LiveRegions::annotate(const QString& action, const QString& path, qsizetype element, const Annotate& edits) {
    // Shifted ranges will do for showing, but an edit has to rest on the text as it is now.
    const Element meant = file(path)->elements.at(element);
    const Regions present = manualRegions({.language = m_inputs.language,
                                           .regionsMode = RegionsMode::Enabled,
                                           .files = {*m_inputs.file(FileType::Template, path)}});
    const TemplateRegions& source = *present.file(path);
    const auto found = std::ranges::find_if(source.elements, [&](const Element& each) {
        return each.nameRange.start <= meant.nameRange.end && meant.nameRange.start <= each.nameRange.end;
    });
    if (found == source.elements.end()) {
        return;
    }
    const QString text = applyEdits(source.text, edits(source, found - source.elements.begin()));
    m_document.edit(action, [&](Task& task) {
        QByteArray& content = task.file(FileType::Template, path)->content;
        content = encodeSource(text, content);
        if (task.regionsMode == RegionsMode::Off && text.size() > source.text.size()) {
            task.regionsMode = RegionsMode::Enabled;
        }
    });
}

void LiveRegions::followTask() {
    Task inputs = regionInputs(m_document.task());
    if (inputs == m_inputs) {
        return;
    }
    const Task before = std::exchange(m_inputs, std::move(inputs));
    m_regions.files.removeIf(
        [this](const TemplateRegions& each) { return m_inputs.file(FileType::Template, each.path) == nullptr; });
    for (TemplateRegions& each : m_regions.files) {
        const QByteArray& content = std::as_const(m_inputs).file(FileType::Template, each.path)->content;
        if (content != before.file(FileType::Template, each.path)->content) {
            shiftRegions(each, decodeSource(content));
        }
    }
    refresh();
    Q_EMIT changed();
}

void LiveRegions::detect() {
    m_job.start(
        [finder = m_finder, task = m_inputs](const std::stop_token& stop) -> Answer {
            try {
                return {finder.find(task, stop).value_or(Regions()), {}};
            } catch (const Error& error) {
                return {manualRegions(task), toQString(error.what())};
            }
        },
        [this](Answer answer) { accept(std::move(answer)); });
}

void LiveRegions::accept(Answer answer) {
    m_regions = std::move(answer.regions);
    m_error = std::move(answer.error);
    Q_EMIT changed();
    Q_EMIT answered();
}

} // namespace waymark::ui
