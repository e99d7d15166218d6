#include "ui/document/reference_edits.h"

#include "core/authoring/refresh.h"
#include "core/error.h"
#include "core/task/files.h"
#include "ui/document/document.h"
#include "ui/document/names.h"

#include <QFileInfo>

namespace waymark::ui {
namespace {

/// Takes some references out of the task and puts others in. It goes by files, since a script's entries multiply when
/// it compiles, which is no undo step.
class ExchangeReferences : public QUndoCommand {
public:
    ExchangeReferences(const QString& action, References& references, QStringList leavingFiles,
                       std::vector<ReferenceEntry> arriving)
        : QUndoCommand(action), m_references(references), m_leavingFiles(std::move(leavingFiles)),
          m_arriving(std::move(arriving)) {}

    void undo() override { redo(); }

    void redo() override {
        std::vector<ReferenceId> leaving;
        for (const ReferenceEntry& entry : m_references.entries()) {
            if (m_leavingFiles.contains(entry.location())) {
                leaving.push_back(entry.id);
            }
        }
        m_leavingFiles.clear();
        std::vector<ReferenceEntry> left;
        for (ReferenceEntry& entry : m_arriving) {
            m_leavingFiles.append(entry.location());
            if (std::erase(leaving, entry.id) > 0) {
                left.push_back(m_references.replace(std::move(entry)));
            } else {
                m_references.add(std::move(entry));
            }
        }
        for (const ReferenceId id : leaving) {
            left.push_back(m_references.remove(id));
        }
        m_arriving = std::move(left);
    }

private:
    References& m_references;
    QStringList m_leavingFiles;
    std::vector<ReferenceEntry> m_arriving;
};

class RenameReference : public QUndoCommand {
public:
    RenameReference(References& references, ReferenceId id, const QString& name, const QString& displayName)
        : QUndoCommand(Document::tr("Rename Reference")), m_references(references), m_id(id), m_name(name),
          m_innerName(name.toStdString()), m_displayName(displayName.toStdString()) {}

    void undo() override { redo(); }

    void redo() override {
        const ReferenceEntry& entry = *m_references.find(m_id);
        m_references.rename(m_id, std::exchange(m_name, entry.name), std::exchange(m_innerName, entry.reference.name),
                            std::exchange(m_displayName, entry.reference.displayName));
    }

private:
    References& m_references;
    ReferenceId m_id;
    QString m_name;
    std::string m_innerName;
    std::string m_displayName;
};

/// Letter case does not tell files apart on every disk.
bool isNameOfOther(std::span<const ReferenceEntry> entries, const QString& name, const QString& ownFile = {}) {
    return std::ranges::any_of(entries, [&](const ReferenceEntry& entry) {
        const auto is = [&](const QString& other) { return other.compare(name, Qt::CaseInsensitive) == 0; };
        return entry.location() != ownFile && (is(entry.name) || (!entry.isEditable() && is(entry.source.name)));
    });
}

void exchangeReferences(Document& document, const QString& action, const QStringList& leavingFiles,
                        std::vector<ReferenceEntry> arriving) {
    document.undoStack().push(new ExchangeReferences(action, document.references(), leavingFiles, std::move(arriving)));
}

} // namespace

ReferenceId addReference(Document& document, const QString& name, Reference content) {
    const QString free =
        freeName(name, [&](const QString& each) { return isNameOfOther(document.references().entries(), each); });
    content.name = free.toStdString();
    std::vector<ReferenceEntry> arriving;
    const ReferenceId id = arriving.emplace_back(ReferenceEntry::fromReference(free, std::move(content))).id;
    exchangeReferences(document, Document::tr("Add Reference"), {}, std::move(arriving));
    return id;
}

ReferenceId importReference(Document& document, const QString& path) {
    const QFileInfo info(path);
    const auto* format = std::ranges::find_if(allReferenceFormats, [&](ReferenceFormat each) {
        return TaskReference{.format = each}.location().endsWith(u'.' + info.suffix(), Qt::CaseInsensitive);
    });
    if (format == allReferenceFormats.end()) {
        failAt(path, Document::tr("a reference is a .json, .py, .ipynb or .pkl file."));
    }
    const QString name = freeName(info.completeBaseName(), [&](const QString& each) {
        return isNameOfOther(document.references().entries(), each);
    });
    const ReferenceEntry entry = ReferenceEntry::fromFile({name, readWholeFile(path), *format});
    exchangeReferences(document, Document::tr("Import Reference"), {}, {entry});
    return entry.id;
}

void removeReference(Document& document, ReferenceId id) {
    exchangeReferences(document, Document::tr("Remove Reference"), {document.references().find(id)->location()}, {});
}

void renameReference(Document& document, ReferenceId id, const QString& name, const QString& displayName) {
    const ReferenceEntry& entry = *document.references().find(id);
    if (name == entry.name && displayName.toStdString() == entry.reference.displayName) {
        return;
    }
    if (!entry.isEditable()) {
        throw Error(Document::tr("“%1” is read-only, so it cannot be renamed.").arg(entry.name).toStdString());
    }
    if (isNameOfOther(document.references().entries(), name, entry.location())) {
        throw Error(Document::tr("There is already a reference named “%1”.").arg(name).toStdString());
    }
    if (freeName(name, [](const QString&) { return false; }) != name) {
        throw Error(Document::tr("“%1” cannot be the name of a file. Leave out slashes and leading dots.")
                        .arg(name)
                        .toStdString());
    }
    document.undoStack().push(new RenameReference(document.references(), id, name, displayName));
}

void followSample(Document& document, const QString& from, const QString& to) {
    QStringList files;
    std::vector<ReferenceEntry> revised;
    for (const ReferenceEntry& entry : document.references().entries()) {
        ReferenceEntry copy = entry;
        forEachAnnotation(copy.reference.annotations, [&](Annotation& each) {
            if (each.origin && each.origin->submission == from.toStdString()) {
                each.origin->submission = to.toStdString();
            }
        });
        if (entry.isEditable() && copy.reference != entry.reference) {
            files.append(entry.location());
            revised.push_back(std::move(copy));
        }
    }
    if (!revised.empty()) {
        exchangeReferences(document, Document::tr("Follow Sample"), files, std::move(revised));
    }
}

void convertReference(Document& document, ReferenceId id) {
    const std::vector<ReferenceEntry>& entries = document.references().entries();
    const TaskReference script = document.references().find(id)->source;
    std::vector<ReferenceEntry> converted;
    for (const ReferenceEntry& entry : entries) {
        if (entry.state == ReferenceEntry::State::Compiled && entry.location() == script.location()) {
            const QString name = freeName(entry.name, [&](const QString& each) {
                return isNameOfOther(entries, each, script.location()) || isNameOfOther(converted, each);
            });
            converted.push_back({.id = entry.id, .name = name, .reference = entry.reference});
        }
    }
    if (converted.empty()) {
        return;
    }
    const QString action = Document::tr("Convert Reference");
    document.undoStack().beginMacro(action);
    exchangeReferences(document, action, {script.location()}, std::move(converted));
    document.edit(action, [&](Task& task) {
        const QString suffix = u'.' + QFileInfo(script.location()).suffix();
        const QString stem = freeName(script.name + "_reference", [&](const QString& each) {
            return task.file(FileType::Misc, each + suffix) != nullptr;
        });
        task.files.append({.type = FileType::Misc, .path = stem + suffix, .content = script.content});
    });
    document.undoStack().endMacro();
}

void replaceReferences(Document& document, const QList<TaskReference>& files) {
    const References& references = document.references();
    QList<TaskReference> newFiles = files;
    QStringList leavingFiles;
    for (const ReferenceEntry& entry : references.entries()) {
        const TaskReference file = entry.toFile();
        newFiles.removeAll(file);
        if (!files.contains(file)) {
            leavingFiles.append(entry.location());
        }
    }
    std::vector<ReferenceEntry> arriving;
    for (const TaskReference& file : std::as_const(newFiles)) {
        arriving.push_back(ReferenceEntry::fromFile(file));
        // A view of the file's older version moves on to the newer.
        if (const ReferenceEntry* older = references.findByName(file.name);
            older != nullptr && older->location() == file.location()) {
            arriving.back().id = older->id;
        }
    }
    exchangeReferences(document, Document::tr("Replace References"), leavingFiles, std::move(arriving));
}

} // namespace waymark::ui
