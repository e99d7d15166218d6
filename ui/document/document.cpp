#include "ui/document/document.h"

#include "ui/document/reference_edits.h"

#include <QDeadlineTimer>

namespace waymark::ui {
namespace {

Task withoutContents(Task task) {
    for (TaskFile& file : task.files) {
        file.content.clear();
    }
    const auto clear = [](FileMap& files) { std::ranges::fill(files, QByteArray()); };
    for (Sample& sample : task.samples) {
        clear(sample.files);
    }
    clear(task.statement.attachments);
    return task;
}

Document::Changes changesBetween(const Task& a, const Task& b) {
    using enum Document::Change;
    const auto details = [](const Task& task) {
        return std::tie(task.trackingId, task.language, task.name, task.description, task.attempts, task.evaluator,
                        task.evaluatorParams, task.regionsMode, task.loadedMeta);
    };
    const Task bareA = withoutContents(a);
    const Task bareB = withoutContents(b);
    Document::Changes changes;
    changes.setFlag(Details, details(a) != details(b));
    changes.setFlag(Settings, a.settings != b.settings);
    changes.setFlag(Statement, a.statement != b.statement);
    changes.setFlag(Layout, bareA.files != bareB.files || a.missingFiles != b.missingFiles ||
                                bareA.samples != bareB.samples ||
                                bareA.statement.attachments != bareB.statement.attachments ||
                                a.statement.format != b.statement.format);
    changes.setFlag(Content, a.files != b.files || a.samples != b.samples);
    return changes;
}

} // namespace

/// Serves every edit of the task: its copies share all that they do not differ in.
class Document::TaskCommand : public QUndoCommand {
public:
    TaskCommand(const QString& action, Document& document, Task after, QString mergeKey)
        : QUndoCommand(action), m_document(document), m_before(document.task()), m_after(std::move(after)),
          m_mergeKey(std::move(mergeKey)) {}

    void undo() override { m_document.setTask(m_before); }
    void redo() override { m_document.setTask(m_after); }

    [[nodiscard]] int id() const override { return m_mergeKey.isEmpty() ? -1 : 0; }

    bool mergeWith(const QUndoCommand* command) override {
        const auto* next = dynamic_cast<const TaskCommand*>(command);
        if (next == nullptr || next->m_mergeKey != m_mergeKey || m_pause.hasExpired()) {
            return false;
        }
        m_after = next->m_after;
        m_pause = next->m_pause;
        setObsolete(m_after == m_before);
        return true;
    }

private:
    Document& m_document;
    Task m_before;
    Task m_after;
    QString m_mergeKey;
    QDeadlineTimer m_pause{std::chrono::seconds(2)};
};

Task Document::Snapshot::toTask() const {
    Task whole = task;
    for (const ReferenceEntry& entry : references) {
        const TaskReference file = entry.toFile();
        if (!whole.references.contains(file)) {
            whole.references.append(file);
        }
    }
    return whole;
}

Document::Document(Task task, QObject* parent) : QObject(parent), m_task(std::move(task)) {
    for (const TaskReference& file : std::exchange(m_task.references, {})) {
        m_references.add(ReferenceEntry::fromFile(file));
    }
}

Document::~Document() {
    m_undoStack.disconnect(); // It would announce that it is clean as it dies.
}

Document::Snapshot Document::snapshot() const {
    return {m_task, m_references.entries()};
}

void Document::edit(const QString& action, const std::function<void(Task&)>& change, const QString& mergeKey) {
    Task edited = m_task;
    change(edited);
    if (edited != m_task) {
        m_undoStack.push(new TaskCommand(action, *this, std::move(edited), mergeKey));
    }
}

void Document::replace(const QString& action, Task task) {
    m_undoStack.beginMacro(action);
    replaceReferences(*this, std::exchange(task.references, {}));
    edit(action, [&](Task& edited) { edited = task; });
    m_undoStack.endMacro();
}

void Document::setTask(Task task) {
    const Changes changes = changesBetween(m_task, task);
    m_task = std::move(task);
    Q_EMIT taskChanged(changes);
}

} // namespace waymark::ui
