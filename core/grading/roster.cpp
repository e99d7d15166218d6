#include "core/grading/roster.h"

#include "core/grading/gradescope_metadata.h"
#include "core/grading/hand_in.h"
#include "core/grading/submission.h"
#include "core/grading/zip_reader.h"
#include "core/python/runner/test_list.h"
#include "core/task/files.h"

#include <QCollator>
#include <QFileInfo>
#include <QRegularExpression>
#include <QSet>

namespace waymark {
namespace {

constexpr QStringView metadataName = u"submission_metadata.yml";
constexpr qint64 maxMetadataBytes = qint64{256} << 20;

/// The entries at one level of a download, by the file or folder there that they are in. A folder's name ends in `/`.
using Items = QMap<QString, QList<HandedEntry>>;

/// What a download holds of one student.
struct Work {
    Student student;
    QList<HandedEntry> entries;
    QStringList notes;
};

QRegularExpressionMatch matchMoodle(const QString& item) {
    static const QRegularExpression pattern(
        R"(\A(?!\._)(?<name>[^/]*?)_(?<id>\d+)_assignsubmission_(?<plugin>[a-z]+)(?:_(?<file>[^/]*))?/?\z)");
    return pattern.match(item);
}

QRegularExpressionMatch matchCanvas(const QString& item) {
    static const QRegularExpression pattern(
        R"(\A(?<name>.+?)(?<late>_LATE|_late)?_(?<id>\d+)_(?:(?<upload>\d+)_(?<file>.+)|(?:text|link)\.html)\z)");
    return pattern.match(item);
}

bool isGradescopeFolder(const QString& item) {
    static const QRegularExpression pattern(R"(\Asubmission_\d+/\z)");
    return item.contains(pattern);
}

/// A Moodle user without a first name often has a full stop for it, which hides the folder.
bool isDownloadClutter(const QString& path) {
    return isClutter(path) && !matchMoodle(path.section('/', -1, -1, QString::SectionSkipEmpty)).hasMatch();
}

/// What instructors and platforms keep beside the submissions.
bool isPaperwork(const QString& item) {
    static const QRegularExpression pattern(
        R"(\Areadme(\.\w+)?\z|(?<!\.ipynb)\.(csv|tsv|xlsx?|ods|md|ya?ml|json|xml|log)\z)",
        QRegularExpression::CaseInsensitiveOption);
    return item.contains(pattern);
}

Items itemsOf(const QList<HandedEntry>& entries) {
    Items items;
    for (const auto& [path, index] : entries) {
        const QString item = path.contains('/') ? path.left(path.indexOf('/') + 1) : path;
        if (!item.isEmpty() && item != "/" && !isDownloadClutter(item)) {
            items[item] << HandedEntry{path.mid(item.size()), index};
        }
    }
    return items;
}

/// Numbers that are dates or count exercises look like Canvas's too, but they repeat where its ids cannot. And where
/// more files than one student needs all start alike, as in `lab_3_1001_ada.py`, that start is nobody's name.
bool isCanvasLayout(const Items& items, qsizetype filesOfOne) {
    QHash<QString, QString> names;
    QSet<QString> uploads;
    for (const QString& item : items.keys()) {
        if (const QRegularExpressionMatch match = matchCanvas(item); match.hasMatch()) {
            const QString id = match.captured("id");
            // A zip may have been unpacked beside itself.
            const QString upload = id + '_' + match.captured("upload") + (item.endsWith('/') ? "/" : "");
            if (uploads.contains(upload) || names.value(id, match.captured("name")) != match.captured("name")) {
                return false;
            }
            uploads << upload;
            names.insert(id, match.captured("name"));
        }
    }
    const bool startAlike = QSet<QString>(names.cbegin(), names.cend()).size() == 1 && uploads.size() > filesOfOne;
    return !startAlike && 2 * uploads.size() > std::ranges::count_if(items.keys(), std::not_fn(isPaperwork));
}

/// Sorts a download's entries by student.
class DownloadReader {
public:
    DownloadReader(const FileTree& tree, QStringList expected) : m_tree(tree), m_expected(std::move(expected)) {
        Items items = unwrapped(safeEntries());
        takeMoodle(items);
        takeGradescope(items);
        if (platform == Platform::Plain && isCanvasLayout(items, std::max<qsizetype>(m_expected.size(), 1))) {
            takeCanvas(items);
        }
        takePlain(items);
    }

    Platform platform = Platform::Plain;
    QList<Work> works;
    QStringList skipped;

private:
    QList<HandedEntry> safeEntries() {
        QList<HandedEntry> entries;
        for (qsizetype index = 0; index < m_tree.entries().size(); ++index) {
            if (const FileTree::Entry& entry = m_tree.entries()[index]; entry.kind == FileTree::Entry::Kind::Escaping) {
                skipped << whyRefused(entry);
            } else {
                entries << HandedEntry{entry.path, index};
            }
        }
        return entries;
    }

    /// A class's folder may hold the template too, but then its students' files of that name are below it.
    [[nodiscard]] bool isOneStudents(const QString& folder, const QList<HandedEntry>& entries) const {
        const auto isOnlyAtTheTop = [&](const QString& wanted) {
            const auto isAtTheTop = [&](const HandedEntry& each) {
                return each.path.compare(wanted, Qt::CaseInsensitive) == 0;
            };
            const auto isBelow = [&](const HandedEntry& each) {
                return each.path.endsWith('/' + wanted, Qt::CaseInsensitive);
            };
            return std::ranges::any_of(entries, isAtTheTop) && std::ranges::count_if(entries, isBelow) < 2;
        };
        return matchMoodle(folder).hasMatch() || isGradescopeFolder(folder) ||
               (std::ranges::any_of(m_expected, isOnlyAtTheTop) && !holdsSeveralStudents(entries));
    }

    /// More than the helpers and backups that one student is likely to have.
    [[nodiscard]] bool holdsSeveralStudents(const QList<HandedEntry>& entries) const {
        static const QRegularExpression work(R"(\A(?!test).*\.(py|ipynb|zip)\z)",
                                             QRegularExpression::CaseInsensitiveOption);
        const auto mayBeAStudent = [&](const QString& item) {
            return !m_expected.contains(item) &&
                   (item.contains(work) || matchMoodle(item).hasMatch() || matchCanvas(item).hasMatch());
        };
        return std::ranges::count_if(itemsOf(entries).keys(), mayBeAStudent) > 2;
    }

    /// Goes down through the folders around the class.
    Items unwrapped(const QList<HandedEntry>& entries) {
        for (Items items = itemsOf(entries);;) {
            QStringList names = items.keys();
            names.removeIf(isPaperwork);
            if (names.size() != 1 || !names[0].endsWith('/') || isOneStudents(names[0], items[names[0]])) {
                return items;
            }
            m_folder += names[0];
            items = itemsOf(items[names[0]]);
        }
    }

    /// The work of the student with that id, which is made if it is new.
    Work& workOf(Platform source, const QRegularExpressionMatch& match) {
        const QString id = match.captured("id");
        if (!m_placeById.contains(id)) {
            m_placeById.insert(id, works.size());
            const QString location = m_folder + match.captured();
            works.append({{.name = match.captured("name"), .platform = source, .id = id, .location = location}});
        }
        platform = source;
        return works[m_placeById[id]];
    }

    static void addEntries(Work& work, const QString& prefix, const QList<HandedEntry>& entries) {
        for (const auto& [path, index] : entries) {
            work.entries << HandedEntry{prefix + path, index};
        }
    }

    void takeMoodle(Items& items) {
        for (const QString& item : items.keys()) {
            if (const QRegularExpressionMatch match = matchMoodle(item); match.hasMatch()) {
                Work& work = workOf(Platform::Moodle, match);
                const QString file = match.captured("file");
                const QList<HandedEntry> entries = items.take(item);
                if (match.captured("plugin") == "file") {
                    addEntries(work, item.endsWith('/') && !file.isEmpty() ? file + '/' : file, entries);
                } else {
                    work.notes << "“" + item + "” is no uploaded file, and was not graded.";
                }
            }
        }
    }

    /// The name without what Canvas and browsers add to a second upload, unless it may be the file's own.
    [[nodiscard]] QString originalName(const QString& name) const {
        static const QRegularExpression mark(R"((-\d+|[ _+]?\(\d+\))(?=\.\w+\z))");
        static const QRegularExpression code(R"(\.(py|java|ipynb|zip)\z)", QRegularExpression::CaseInsensitiveOption);
        const auto isExpected = [&](const QString& candidate) {
            return std::ranges::any_of(m_expected, [&](const QString& path) {
                return path.section('/', -1).compare(candidate, Qt::CaseInsensitive) == 0;
            });
        };
        QString shorter = name;
        while (!isExpected(shorter) && shorter.contains(mark)) {
            shorter.remove(mark);
        }
        return isExpected(shorter) || name.contains(code) ? shorter : name;
    }

    void takeCanvas(Items& items) {
        QList<QRegularExpressionMatch> matches;
        std::ranges::transform(items.keys(), std::back_inserter(matches), matchCanvas);
        matches.removeIf([](const QRegularExpressionMatch& match) { return !match.hasMatch(); });
        std::ranges::stable_sort(matches, std::greater(), [](const QRegularExpressionMatch& match) {
            return match.captured("upload").toULongLong();
        });
        QSet<QString> taken;
        for (const QRegularExpressionMatch& match : matches) {
            Work& work = workOf(Platform::Canvas, match);
            work.student.isLate |= match.hasCaptured("late");
            const QList<HandedEntry> entries = items.take(match.captured());
            const QString file = originalName(match.captured("file"));
            if (const QString key = work.student.id + '/' + file.toCaseFolded(); file.isEmpty()) {
                work.notes << "“" + match.captured() + "” is no uploaded file, and was not graded.";
            } else if (taken.contains(key)) {
                work.notes << "“" + match.captured("file") + "” was replaced by a later upload.";
            } else {
                taken << key;
                addEntries(work, file, entries);
            }
        }
    }

    QMap<QString, QList<Student>> submittersIn(const HandedEntry& metadata) {
        const FileTree::Entry& entry = m_tree.entries()[metadata.entry];
        try {
            if (entry.kind != FileTree::Entry::Kind::File || entry.size > maxMetadataBytes) {
                failAt(entry.path, "it is a link, or larger than 256 MiB.");
            }
            return readSubmitters(m_tree.read(metadata.entry), entry.path);
        } catch (const Error& error) {
            skipped << QString(error.what()) + " The submissions go by the names of their folders.";
            return {};
        }
    }

    void takeGradescope(Items& items) {
        const QList<HandedEntry> metadata = items.take(metadataName.toString());
        if (metadata.isEmpty()) {
            return;
        }
        platform = Platform::Gradescope;
        const QMap<QString, QList<Student>> submitters = submittersIn(metadata.first());
        for (const auto& [folder, students] : submitters.asKeyValueRange()) {
            const QList<HandedEntry> entries = items.take(folder + '/');
            for (Student student : students) {
                student.name = student.name.isEmpty() ? folder : student.name;
                student.platform = platform;
                student.location = m_folder + folder + '/';
                works.append({student, entries});
            }
        }
    }

    /// On a platform too, since an instructor adds the work that came by other ways.
    void takePlain(const Items& items) {
        for (const auto& [item, entries] : items.asKeyValueRange()) {
            if (isPaperwork(item)) {
                skipped << "“" + m_folder + item + "” is no submission.";
                continue;
            }
            const bool isFolder = item.endsWith('/');
            const QString name = isFolder ? item.chopped(1) : QFileInfo(item).completeBaseName();
            works.append({{.name = name, .location = m_folder + item}});
            addEntries(works.last(), isFolder ? QString() : item, entries);
        }
    }

    const FileTree& m_tree;
    QStringList m_expected;
    QString m_folder; ///< The one that holds the class.
    QHash<QString, qsizetype> m_placeById;
};

void tellNamesakesApart(QList<Student>& students) {
    QHash<QString, int> counts;
    for (Student& student : students) {
        student.name = student.name.trimmed().isEmpty() ? student.id : student.name.simplified();
        ++counts[student.name];
    }
    QHash<QString, int> numbers;
    for (Student& student : students) {
        if (counts.value(student.name) > 1) {
            QString name = student.name + " (" + student.id + ')';
            for (bool hasMark = !student.id.isEmpty(); !hasMark || counts.contains(name); hasMark = true) {
                name = student.name + " (" + QString::number(++numbers[student.name]) + ')';
            }
            counts.insert(name, 1);
            student.name = name;
        }
    }
}

} // namespace

QString platformName(Platform platform) {
    static constexpr std::array names{"plain", "Moodle", "Canvas", "Gradescope"};
    return names.at(static_cast<std::size_t>(platform));
}

Roster readDownload(const QString& path, const Task& task) {
    const QFileInfo file(path);
    if (!file.isDir() && !file.isFile()) {
        failAt(path, "there is no such folder or zip.");
    }
    const auto tree = file.isDir() ? openFolder(path, isDownloadClutter) : openZip(path, file.fileName());
    const QStringList expected = expectedPaths(task);
    DownloadReader reader(*tree, expected);
    if (reader.works.isEmpty()) {
        failAt(path, ("there are no submissions in it. " + reader.skipped.value(0)).trimmed());
    }
    QCollator collator{QLocale(QLocale::English)};
    collator.setNumericMode(true);
    std::ranges::stable_sort(reader.works, collator, [](const Work& work) { return work.student.name; });

    Roster roster{.platform = reader.platform, .skipped = reader.skipped, .paths = {file.absoluteFilePath()}};
    std::ranges::transform(reader.works, std::back_inserter(roster.students), &Work::student);
    tellNamesakesApart(roster.students);
    roster.read = [tree, task, works = reader.works](qsizetype student) {
        const Work& work = works.at(student);
        HandIn handIn = readHandIn(tree, work.entries, work.student.name, &task);
        handIn.notes << work.notes;
        return handIn;
    };
    return roster;
}

Roster rosterOf(const QStringList& submissions, const Task& task) {
    Roster roster;
    for (const QString& path : submissions) {
        roster.students.append({.name = submissionName(path), .location = path});
        roster.paths << QFileInfo(path).absoluteFilePath();
    }
    tellNamesakesApart(roster.students);
    roster.read = [submissions, task](qsizetype student) { return readHandIn(submissions.at(student), &task); };
    return roster;
}

} // namespace waymark
