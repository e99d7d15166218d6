#include "core/export/leaks.h"
#include "core/export/proforma.h"
#include "core/export/student_package.h"
#include "core/running/io_pair.h"
#include "core/task/files.h"
#include "core/task/source_text.h"
#include "core/task/task_folder.h"
#include "core/task/xml_characters.h"
#include "core/task/xml_document.h"

#include <QLocale>
#include <QRegularExpression>
#include <QSet>

#include <md4c-html.h>

#include <algorithm>
#include <sstream>

using namespace Qt::StringLiterals;

namespace waymark {
namespace {

/// One `file` element.
struct ProformaFile {
    /// In the task's folder, or empty for a file that is made for the package.
    QString location;
    QString path;
    QByteArray content;
    std::optional<FileType> type;
    bool isVisible = false;
    QString id;
};

/// The unit tests of one file, which graders run as one ProFormA test.
struct Suite {
    QString path;
    QString fileId;
    QString entryPoint;
    QString framework;
    QString version;
    double points = 0;
};

/// Whether XML can hold these very bytes as text.
bool isXmlText(const QByteArray& content) {
    const QString text = QString::fromUtf8(content);
    return text.toUtf8() == content && std::ranges::none_of(text, isLostInXml);
}

QString classOf(const QString& javaPath) {
    return javaPath.section(u'/', -1).section(u'.', 0, -2);
}

QStringList firstCaptures(const QRegularExpression& pattern, const QString& text) {
    QStringList captures;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(text)) {
        captures << match.captured(1);
    }
    return captures;
}

/// With those that its class inherits from the task's other files. An abstract class has none to run.
QStringList javaTests(const QString& path, const Task& task) {
    static const QRegularExpression annotated(
        uR"(@(?:[\w.]+\.)?(?:(?:Parameterized|Repeated)?Test\b[\s\S]*?\bvoid|TestFactory\b[^(]*?)\s+(\w+)\s*\()"_s);
    static const QRegularExpression named(uR"(\bpublic\s+void\s+(test\w*)\s*\(\s*\))"_s);
    QMap<QString, QString> unread;
    for (const TaskFile& file : task.files) {
        if (isTestFile(file) || file.type == FileType::Include) {
            unread.insert(classOf(file.path), isJavaFile(file.path) ? QString::fromUtf8(file.content) : u""_s);
        }
    }
    QString sources;
    QString type = classOf(path);
    while (!unread.value(type).isEmpty()) {
        const QString source = unread.take(type);
        const QRegularExpression heading(
            uR"((abstract\s+(?:public\s+)?)?class\s+%1\b(?:<[^{]*?>)?)"
            uR"(\s*(?:extends\s+(?:\w+\.)*(\w+))?)"_s.arg(QRegularExpression::escape(type)));
        const QRegularExpressionMatch match = heading.match(source);
        if (sources.isEmpty() && match.hasCaptured(1)) {
            return {};
        }
        sources += source;
        type = match.captured(2);
    }
    return firstCaptures(type == u"TestCase" ? named : annotated, sources);
}

/// A class that only inherits its tests names no JUnit, and goes by the task's other files.
bool isJUnit5(const QString& source, const Task& task) {
    const auto usesIt = [](const TaskFile& file) { return file.content.contains("org.junit.jupiter"); };
    return source.contains(u"junit.") ? source.contains(u"org.junit.jupiter") : std::ranges::any_of(task.files, usesIt);
}

/// Goes by the text, since an export runs nothing.
std::optional<Suite> suiteOf(const ProformaFile& file, const Task& task) {
    static const QRegularExpression pythonTest(uR"(^[ \t]*(?:async )?def (test\w*))"_s,
                                               QRegularExpression::MultilineOption);
    static const QRegularExpression javaPackage(uR"(^\s*package\s+([\w.]+)\s*;)"_s,
                                                QRegularExpression::MultilineOption);
    const bool isJava = isJavaFile(file.path);
    if (!isJava && !file.path.endsWith(u".py")) {
        return std::nullopt;
    }
    const QString source = QString::fromUtf8(file.content);
    const QString stem = file.path.section(u'.', 0, -2);
    Suite suite{file.path, file.id};
    if (isJava) {
        const QString package = javaPackage.match(source).captured(1);
        suite.entryPoint = (package.isEmpty() ? package : package + u'.') + classOf(file.path);
        suite.framework = u"JUnit"_s;
        suite.version = isJUnit5(source, task) ? u"5"_s : u"4.12"_s;
    } else {
        suite.entryPoint = QString(stem).replace(u'/', u'.');
        suite.framework = source.contains(u"TestCase") ? u"unittest"_s : u"pytest"_s;
        suite.version = u"3"_s;
    }
    const QStringList tests = isJava ? javaTests(file.path, task) : firstCaptures(pythonTest, source);
    for (const QString& test : tests) {
        suite.points += task.settings.testPoints.value(test, 1);
    }
    return tests.isEmpty() ? std::nullopt : std::optional(suite);
}

pugi::xml_node addElement(pugi::xml_node parent, const char* name, const QString& text = {}) {
    const pugi::xml_node element = parent.append_child(name);
    if (!text.isEmpty()) {
        xml::setText(element, text);
    }
    return element;
}

class ProformaWriter {
public:
    ProformaWriter(Task task, ProformaVersion version) : m_task(std::move(task)), m_version(version) {
        m_task.foundElsewhere.clear();
        gatherFiles();
    }

    Package write() {
        pugi::xml_document document;
        pugi::xml_node declaration = document.append_child(pugi::node_declaration);
        declaration.append_attribute("version") = "1.0";
        declaration.append_attribute("encoding") = "UTF-8";
        pugi::xml_node root = document.append_child("task");
        root.append_attribute("xmlns") = m_version == ProformaVersion::V20 ? "urn:proforma:v2.0" : "urn:proforma:v2.1";
        root.append_attribute("xmlns:unit") = "urn:proforma:tests:unittest:v1.1";
        xml::setAttribute(root, "xmlns:waymark", proformaExtension);
        xml::setAttribute(root, "uuid", m_task.trackingId);

        addElement(root, "title", m_task.name);
        addElement(root, "description", proformaDescription(m_task));
        addElement(root, "proglang", m_task.language).append_attribute("version") =
            m_task.language == u"python" ? "3" : (m_task.evaluator == u"java8" ? "1.8" : "17");
        writeRestrictions(addElement(root, "submission-restrictions"));
        writeFiles(addElement(root, "files"));
        writeSolution(root);
        const pugi::xml_node tests = addElement(root, "tests");
        writeTests(tests, addElement(addElement(root, "grading-hints"), "root"));
        writeLocations(addElement(addElement(root, "meta-data"), "waymark:task"));
        noteWhatGradersIgnore();

        std::ostringstream stream;
        document.save(stream, "  ");
        m_package.entries << PackageEntry{u"task.xml"_s, QByteArray::fromStdString(stream.str())};
        return m_package;
    }

private:
    void gatherFiles() {
        const QMap<QString, Leak> leaks = findLeaks(m_task);
        const auto mayBeSeen = [&](const QString& location) {
            const auto leak = leaks.find(location);
            if (leak != leaks.end() && leak->isEssential) {
                leak->refuse();
            } else if (leak != leaks.end()) {
                m_package.notes << u"%1 is hidden from students: %2."_s.arg(location, leak->cause());
            }
            return leak == leaks.end();
        };
        mayBeSeen(m_task.statement.location());

        FileMap rest = taskToFiles(m_task);
        for (const TaskFile& file : std::as_const(m_task.files)) {
            const QString location = m_task.location(file);
            m_files << ProformaFile{location, file.path, rest.take(location), file.type,
                                    file.isPublic && mayBeSeen(location)};
        }
        // The solution gives way where it shares a path.
        std::ranges::stable_partition(m_files,
                                      [](const ProformaFile& file) { return file.type != FileType::Solution; });
        for (const QString& path : m_task.statement.attachments.keys()) {
            const QString location = u"text/"_s + path;
            m_files << ProformaFile{location, path, rest.take(location), {}, mayBeSeen(location)};
        }
        if (const std::optional<PackageEntry> jar = annotationsEntry(m_task)) {
            m_files << ProformaFile{{}, jar->path, jar->content, FileType::Include, true};
        }
        for (const auto& [location, content] : rest.asKeyValueRange()) {
            m_files << ProformaFile{location, u"waymark/"_s + location, content};
        }
        for (int number = 0; ProformaFile & file : m_files) {
            file.id = u"file%1"_s.arg(++number);
        }
    }

    void writeRestrictions(pugi::xml_node restrictions) const {
        for (const ProformaFile& file : m_files) {
            if (file.type == FileType::Template) {
                addElement(restrictions, "file-restriction", file.path);
            }
        }
    }

    /// Takes a path in the zip, unless it would collide with an earlier one.
    bool claimPath(const QString& path) {
        QStringList folders;
        for (QString folder = path.section(u'/', 0, -2); !folder.isEmpty(); folder = folder.section(u'/', 0, -2)) {
            folders << folder;
        }
        const auto isFile = [&](const QString& each) { return m_takenPaths.contains(each); };
        // Readers trim the path of an attached file.
        if (path != path.trimmed() || isFile(path) || m_takenFolders.contains(path) ||
            std::ranges::any_of(folders, isFile)) {
            return false;
        }
        m_takenPaths << path;
        m_takenFolders += QSet<QString>(folders.begin(), folders.end());
        return true;
    }

    void writeFiles(pugi::xml_node files) {
        QStringList embedded;
        for (const ProformaFile& file : std::as_const(m_files)) {
            pugi::xml_node element = addElement(files, "file");
            xml::setAttribute(element, "id", file.id);
            element.append_attribute("used-by-grader") =
                file.type == FileType::Test || file.type == FileType::AcceptanceTest || file.type == FileType::Include;
            element.append_attribute("visible") = file.isVisible ? "yes" : "no";
            if (file.isVisible) {
                element.append_attribute("usage-by-lms") = file.type == FileType::Template ? "edit" : "download";
            }
            if (claimPath(file.path)) {
                const bool isText = isXmlText(QByteArray(file.content).replace('\r', ""));
                addElement(element, isText ? "attached-txt-file" : "attached-bin-file", file.path);
                m_package.entries << PackageEntry{file.path, file.content, file.isVisible};
                continue;
            }
            const pugi::xml_node content =
                isXmlText(file.content)
                    ? addElement(element, "embedded-txt-file", QString::fromUtf8(file.content))
                    : addElement(element, "embedded-bin-file", QString::fromLatin1(file.content.toBase64()));
            xml::setAttribute(content, "filename", file.path);
            embedded << file.location + (file.isVisible ? u" (which students see)"_s : QString());
        }
        if (!embedded.isEmpty()) {
            m_package.notes << u"task.xml holds %1."_s.arg(embedded.join(u", "));
        }
    }

    [[nodiscard]] QStringList idsOf(FileType type) const {
        QStringList ids;
        for (const ProformaFile& file : m_files) {
            if (file.type == type) {
                ids << file.id;
            }
        }
        return ids;
    }

    static void writeReferences(pugi::xml_node parent, const QStringList& ids) {
        const pugi::xml_node references = addElement(parent, "filerefs");
        for (const QString& id : ids) {
            xml::setAttribute(addElement(references, "fileref"), "refid", id);
        }
    }

    void writeSolution(pugi::xml_node root) const {
        if (const QStringList ids = idsOf(FileType::Solution); !ids.isEmpty()) {
            pugi::xml_node solution = addElement(addElement(root, "model-solutions"), "model-solution");
            solution.append_attribute("id") = "solution";
            writeReferences(solution, ids);
        } else if (m_version == ProformaVersion::V20) {
            failAt(u"solution"_s, u"ProFormA 2.0 needs a model solution. Add one, or export version 2.1."_s);
        }
    }

    void writeTests(pugi::xml_node tests, pugi::xml_node hints) {
        QList<Suite> suites;
        QStringList helpers = idsOf(FileType::Include);
        for (const ProformaFile& file : std::as_const(m_files)) {
            if (file.type != FileType::Test && file.type != FileType::AcceptanceTest) {
                continue;
            }
            if (const std::optional<Suite> suite = suiteOf(file, m_task)) {
                suites << *suite;
            } else {
                helpers << file.id;
            }
        }
        hints.append_attribute("function") = "sum";
        for (int number = 0; const Suite& suite : suites) {
            const QString id = u"test%1"_s.arg(++number);
            const pugi::xml_node test = addElement(tests, "test");
            xml::setAttribute(test, "id", id);
            addElement(test, "title", suite.entryPoint);
            addElement(test, "test-type", u"unittest"_s);
            const pugi::xml_node configuration = addElement(test, "test-configuration");
            writeReferences(configuration, QStringList{suite.fileId} + helpers);
            const auto seconds = std::chrono::ceil<std::chrono::seconds>(m_task.settings.limits.runTime);
            addElement(configuration, "timeout", QString::number(seconds.count()));
            const pugi::xml_node unit = addElement(configuration, "unit:unittest");
            xml::setAttribute(unit, "framework", suite.framework);
            xml::setAttribute(unit, "version", suite.version);
            addElement(unit, "unit:entry-point", suite.entryPoint);

            const pugi::xml_node weight = addElement(hints, "test-ref");
            xml::setAttribute(weight, "ref", id);
            xml::setAttribute(weight, "weight", QString::number(suite.points, 'f', QLocale::FloatingPointShortest));
            if (suite.framework == u"pytest") {
                m_package.notes << u"%1 needs pytest, which the platform's grader may lack."_s.arg(suite.path);
            } else if (suite.framework == u"unittest" && !suite.path.section(u'/', -1).contains(u"test")) {
                m_package.notes << u"Praktomat will not find %1, since its name lacks \"test\"."_s.arg(suite.path);
            }
        }
    }

    void writeLocations(pugi::xml_node extension) const {
        for (const ProformaFile& file : m_files) {
            const pugi::xml_node element = addElement(extension, "waymark:file");
            xml::setAttribute(element, "refid", file.id);
            if (!file.location.isEmpty()) {
                xml::setAttribute(element, "location", file.location);
            }
        }
    }

    void noteWhatGradersIgnore() {
        QStringList parts;
        if (!m_task.references.isEmpty()) {
            parts << u"references"_s;
        }
        if (m_task.regionsMode != RegionsMode::Off) {
            parts << u"protected regions"_s;
        }
        if (!ioPairs(m_task).isEmpty()) {
            parts << u"input and output pairs"_s;
        }
        if (!parts.isEmpty()) {
            m_package.notes << u"A ProFormA grader runs the unit tests only. The task's %1 travel with it, but count "
                               "for nothing there."_s.arg(QLocale(QLocale::English).createSeparatedList(parts));
        }
    }

    Task m_task;
    ProformaVersion m_version;
    QList<ProformaFile> m_files;
    QSet<QString> m_takenPaths{u"task.xml"_s};
    QSet<QString> m_takenFolders;
    Package m_package;
};

} // namespace

QString proformaDescription(const Task& task) {
    const QByteArray text = plainText(task.statement.content);
    if (text.trimmed().isEmpty()) {
        return task.description.toHtmlEscaped();
    }
    if (task.statement.format == Statement::Format::Html) {
        return QString::fromUtf8(text).trimmed();
    }
    QByteArray html;
    const auto append = [](const MD_CHAR* piece, MD_SIZE size, void* target) {
        static_cast<QByteArray*>(target)->append(piece, size);
    };
    md_html(text.constData(), static_cast<MD_SIZE>(text.size()), append, &html, MD_DIALECT_GITHUB, 0);
    return QString::fromUtf8(html).trimmed();
}

Package proformaPackage(const Task& task, ProformaVersion version) {
    return ProformaWriter(task, version).write();
}

} // namespace waymark
