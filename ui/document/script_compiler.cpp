#include "ui/document/script_compiler.h"

#include "core/grading/grader.h"
#include "ui/common/text.h"
#include "ui/document/references.h"

namespace waymark::ui {

ScriptCompiler::ScriptCompiler(References& references, QObject* parent) : QObject(parent), m_references(references) {
    connect(&m_job, &LatestJob::runningChanged, this, &ScriptCompiler::runningChanged);
    connect(&m_job, &LatestJob::failed, this, [this](const QString& message) { fillIn({}, message); });
}

void ScriptCompiler::start(const Grader& grader) {
    if (isRunning() || !hasWaiting()) {
        return;
    }
    m_current = *nextWaiting();
    m_job.start(
        [grader, file = m_current.source](const std::stop_token& stop) {
            return grader.references(file, stop).value_or(std::vector<Reference>());
        },
        [this](std::vector<Reference> compiled) {
            fillIn(std::move(compiled), tr("%1 makes no reference.").arg(m_current.location()));
        });
}

void ScriptCompiler::invalidate() {
    stop();
    QMap<QString, std::vector<ReferenceId>> idsByScript;
    for (const ReferenceEntry& entry : m_references.entries()) {
        if (entry.source.format != ReferenceFormat::Json && entry.state != ReferenceEntry::State::Compiling) {
            idsByScript[entry.location()].push_back(entry.id);
        }
    }
    for (const std::vector<ReferenceId>& ids : std::as_const(idsByScript)) {
        for (const ReferenceId other : std::span(ids).subspan(1)) {
            m_references.remove(other);
        }
        ReferenceEntry waiting = ReferenceEntry::fromFile(m_references.find(ids.front())->source);
        waiting.id = ids.front();
        m_references.replace(std::move(waiting));
    }
}

const ReferenceEntry* ScriptCompiler::nextWaiting() const {
    const auto found =
        std::ranges::find(m_references.entries(), ReferenceEntry::State::Compiling, &ReferenceEntry::state);
    return found == m_references.entries().end() ? nullptr : &*found;
}

void ScriptCompiler::fillIn(std::vector<Reference> compiled, const QString& error) {
    const ReferenceEntry* waiting = m_references.find(m_current.id);
    if (waiting == nullptr || waiting->source != m_current.source) {
        return;
    }
    if (compiled.empty()) {
        m_current.state = ReferenceEntry::State::Unreadable;
        m_current.error = error;
        m_references.replace(m_current);
    }
    for (Reference& reference : compiled) {
        ReferenceEntry entry = ReferenceEntry::fromFile(m_current.source);
        entry.state = ReferenceEntry::State::Compiled;
        entry.name = compiled.size() > 1 ? toQString(reference.name) : entry.name;
        const bool isFirst = &reference == compiled.data();
        entry.reference = std::move(reference);
        if (isFirst) {
            entry.id = m_current.id;
            m_references.replace(std::move(entry));
        } else {
            m_references.add(std::move(entry));
        }
    }
}

} // namespace waymark::ui
