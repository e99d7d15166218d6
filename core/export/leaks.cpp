#include "core/export/leaks.h"

#include "core/export/passages.h"
#include "core/grading/zip_reader.h"
#include "core/running/io_pair.h"
#include "core/task/files.h"

#include <QHash>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace waymark {
namespace {

/// A shorter secret, such as a hidden test's input "3", turns up in other texts by chance.
constexpr qsizetype shortestSoughtWithin = 24;
constexpr qsizetype probeBytes = shortestSoughtWithin / 2;
constexpr int deepestZip = 2;
constexpr qint64 mostBytesUnpacked = qint64{256} << 20;

/// What stays the same when a text is indented, saved in another encoding, or given other line ends or regions.
QByteArray essenceOf(QByteArray text) {
    text.removeIf([](char c) { return static_cast<unsigned char>(c) <= ' ' || static_cast<unsigned char>(c) > '~'; });
    static const QRegularExpression region(uR"(@[a-z.]*Protected(Field|Method|Type|Record|Ignore)(\([^)]*\))?)"
                                           uR"(|importde\.hsrm\.sls\.subato\.ext\.[\w*]+;)"_s);
    return text.contains("subato") ? QString::fromLatin1(text).remove(region).toLatin1() : text;
}

QByteArray shownByPage(const QByteArray& html) {
    static const QRegularExpression tag(u"</?[a-zA-Z][^<>]*>"_s);
    static const QRegularExpression apostrophe(u"&(apos|#0*39|#x27);"_s);
    static const QRegularExpression lineEnd(u"<br\\b[^<>]*>|</(p|div|li|tr|pre)>"_s);
    QString text = QString::fromUtf8(html).replace(lineEnd, u"\n"_s);
    text.remove(tag).remove(u"&nbsp;"_s).replace(apostrophe, u"'"_s);
    text.replace(u"&lt;"_s, u"<"_s).replace(u"&gt;"_s, u">"_s).replace(u"&quot;"_s, u"\""_s);
    return text.replace(u"&amp;"_s, u"&"_s).toUtf8();
}

/// Each text that a student can get out of a file. `room` is how much may yet be unpacked.
QByteArrayList readingsOf(const QString& path, const QByteArray& content, qint64& room, int depth = 0) {
    QByteArrayList readings{content};
    const QString suffix = path.section(u'.', -1).toLower();
    if (suffix == u"html" || suffix == u"htm" || suffix == u"md") {
        readings << shownByPage(content);
    } else if (suffix == u"ipynb") {
        readings << shownByNotebook(content);
    } else if (content.startsWith("PK\3\4") && depth < deepestZip) {
        try {
            const std::shared_ptr<const FileTree> zip = openZipBytes(content, path);
            for (qsizetype index = 0; index < zip->entries().size(); ++index) {
                if (const FileTree::Entry& entry = zip->entries()[index];
                    entry.kind == FileTree::Entry::Kind::File && entry.size <= room) {
                    room -= entry.size;
                    readings << readingsOf(entry.path, zip->read(index), room, depth + 1);
                }
            }
        } catch (const Error&) {
            return readings; // It only starts like a zip.
        }
    }
    return readings;
}

/// The files of a task that students must not get.
class Secrets {
public:
    explicit Secrets(const Task& task) : m_passages(task) {
        addSolutions(task);
        for (const TaskFile& file : task.files) {
            if (isTestFile(file) && !file.isPublic) {
                add(task.location(file), file.content, false);
            }
        }
        for (const TaskReference& reference : task.references) {
            add(reference.location(), reference.content, false);
        }
    }

    [[nodiscard]] std::optional<Leak> foundIn(const QString& location, const QByteArray& content) const {
        qint64 room = mostBytesUnpacked;
        std::optional<Leak> leak; // A solution weighs more than any other secret.
        for (const QByteArray& reading : readingsOf(location, content, room)) {
            if (const qsizetype index = indexOfSecretIn(essenceOf(reading)); index < m_secrets.size()) {
                leak = Leak{location, m_secrets[index].location, m_secrets[index].isSolution};
            }
            if (leak && leak->isSolution) {
                break;
            }
            if (const Passage* passage = m_passages.quotedIn(reading)) {
                return Leak{
                    .location = location, .secret = passage->location, .isSolution = true, .excerpt = passage->opening};
            }
        }
        return leak;
    }

private:
    struct Secret {
        QString location;
        QByteArray essence;
        bool isSolution = false;
    };

    /// A piece of a secret's beginning.
    struct Probe {
        qsizetype secret = 0;
        qsizetype offset = 0;
    };

    /// The first that the text holds, which is a solution if any is, or else the count of secrets. Cut into pieces, a
    /// text that holds a secret has one of its probes, so thousands of hidden inputs cost no more than one.
    [[nodiscard]] qsizetype indexOfSecretIn(QByteArrayView text) const {
        qsizetype found = m_shortSecrets.value(text, m_secrets.size());
        for (qsizetype at = 0; at + probeBytes <= text.size(); at += probeBytes) {
            const auto [first, last] = m_probes.equal_range(text.sliced(at, probeBytes));
            for (auto probe = first; probe != last; ++probe) {
                if (probe->secret < found && at >= probe->offset &&
                    text.sliced(at - probe->offset).startsWith(m_secrets[probe->secret].essence)) {
                    found = probe->secret;
                }
            }
        }
        return found;
    }

    void add(const QString& location, const QByteArray& content, bool isSolution) {
        const QByteArray essence = essenceOf(location.endsWith(u".ipynb") ? shownByNotebook(content) : content);
        if (essence.isEmpty()) {
            return;
        }
        const qsizetype index = m_secrets.size();
        m_secrets << Secret{location, essence, isSolution};
        if (essence.size() < shortestSoughtWithin) {
            m_shortSecrets.insert(essence, m_shortSecrets.value(essence, index));
            return;
        }
        for (qsizetype offset = 0; offset < probeBytes; ++offset) {
            m_probes.insert(QByteArrayView(essence).sliced(offset, probeBytes), {index, offset});
        }
    }

    /// A solution often repeats files that students are given, such as an interface. It cannot consist of them.
    void addSolutions(const Task& task) {
        const auto isGiven = [&](const QString& path, const QByteArray& content) {
            const TaskFile* given = task.file(FileType::Template, path);
            for (const FileType type : {FileType::Include, FileType::Test}) {
                given = given != nullptr ? given : task.file(type, path);
            }
            return given != nullptr && essenceOf(given->content) == essenceOf(content);
        };
        QList<TaskFile> solution = task.files;
        solution.removeIf([](const TaskFile& file) { return file.type != FileType::Solution; });
        QList<TaskFile> own = solution;
        own.removeIf([&](const TaskFile& file) {
            return isGiven(file.path, file.content) || essenceOf(file.content).isEmpty();
        });
        for (const TaskFile& file : own.isEmpty() ? solution : own) {
            add(task.location(file), file.content, true);
        }
        for (const Sample& sample : task.samples) {
            for (const TaskFile& file : std::as_const(own)) {
                if (const QByteArray content = sample.files.value(file.path);
                    sample.shouldPass && !isGiven(file.path, content)) {
                    add(sample.location() + u'/' + file.path, content, true);
                }
            }
        }
    }

    Passages m_passages;
    QList<Secret> m_secrets;
    /// The keys of both point into the secrets' essences.
    QMultiHash<QByteArrayView, Probe> m_probes;
    QHash<QByteArrayView, qsizetype> m_shortSecrets;
};

} // namespace

QString Leak::cause() const {
    if (!excerpt.isEmpty()) {
        return u"it holds the part of %1 that starts with “%2”"_s.arg(secret, excerpt);
    }
    return location == secret ? u"it is a solution, though it is marked public"_s : u"it holds "_s + secret;
}

void Leak::refuse() const {
    const QString remedy = location == secret ? u"Make it hidden."_s
                           : !excerpt.isEmpty()
                               ? u"Take that out or, if students are meant to have it, make it code of a template."_s
                           : isSolution ? u"Take the solution out of it."_s
                                        : u"Take that out of it, or make that test public."_s;
    failAt(location, u"students would see this file, and %1. %2"_s.arg(cause(), remedy));
}

QMap<QString, Leak> findLeaks(const Task& task) {
    const Secrets secrets(task);
    QMap<QString, Leak> leaks;
    const auto look = [&](const QString& location, const QByteArray& content, bool isEssential) {
        if (std::optional<Leak> leak = secrets.foundIn(location, content)) {
            leak->isEssential = isEssential;
            leaks.insert(location, *leak);
        }
    };
    look(task.statement.location(), task.statement.content, true);
    for (const auto& [path, content] : task.statement.attachments.asKeyValueRange()) {
        look(u"text/"_s + path, content, false);
    }
    for (const TaskFile& file : task.files) {
        const QString location = task.location(file);
        if (file.isPublic && file.type == FileType::Solution) {
            leaks.insert(location, {location, location, true});
        } else if (file.isPublic) {
            look(location, file.content, file.type == FileType::Template);
        }
    }
    // Different inputs may well have the same output, so an output goes with its input.
    for (const IoPair& pair : ioPairs(task)) {
        const QString output = task.location(pair.output);
        const auto ofInput = leaks.constFind(task.location(pair.input));
        if (ofInput != leaks.cend() && pair.output.isPublic) {
            leaks.insert(output, {output, ofInput->secret, ofInput->isSolution});
        } else if (pair.input.isPublic && leaks.value(output).secret.endsWith(u".out", Qt::CaseInsensitive)) {
            leaks.remove(output);
        }
    }
    return leaks;
}

} // namespace waymark
