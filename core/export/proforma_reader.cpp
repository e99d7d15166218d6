#include "core/export/proforma.h"
#include "core/task/files.h"
#include "core/task/new_task.h"
#include "core/task/source_text.h"
#include "core/task/task_folder.h"
#include "core/task/xml_document.h"

#include <QDir>
#include <QRegularExpression>
#include <QSet>
#include <QUuid>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace waymark {
namespace {

QString localName(pugi::xml_node element) {
    return QString::fromUtf8(element.name()).section(u':', -1);
}

QString namespaceOf(pugi::xml_node element) {
    const QString prefix = QString::fromUtf8(element.name()).section(u':', 0, -2);
    const QByteArray declaration = prefix.isEmpty() ? "xmlns"_ba : "xmlns:" + prefix.toUtf8();
    while (!element.empty() && element.attribute(declaration.constData()).empty()) {
        element = element.parent();
    }
    return xml::attribute(element, declaration.constData());
}

/// The elements at a path such as "files/file", whatever their prefixes.
QList<pugi::xml_node> elementsAt(pugi::xml_node parent, const QString& path) {
    QList<pugi::xml_node> found;
    for (const pugi::xml_node child : parent) {
        if (child.type() == pugi::node_element && localName(child) == path.section(u'/', 0, 0)) {
            found << (path.contains(u'/') ? elementsAt(child, path.section(u'/', 1)) : QList{child});
        }
    }
    return found;
}

QString textAt(pugi::xml_node parent, const QString& path) {
    return xml::text(elementsAt(parent, path).value(0));
}

QStringList referencedIds(pugi::xml_node parent, const QString& path) {
    QStringList ids;
    for (const pugi::xml_node reference : elementsAt(parent, path)) {
        ids << xml::attribute(reference, "refid");
    }
    return ids;
}

/// With its white space, but for that which lays out a CDATA section.
QByteArray embeddedText(pugi::xml_node element) {
    const bool hasSection = !element.find_child([](auto node) { return node.type() == pugi::node_cdata; }).empty();
    QByteArray text;
    for (const pugi::xml_node node : element) {
        const bool isLayout = hasSection && QByteArrayView(node.value()).trimmed().isEmpty();
        if (node.type() == pugi::node_cdata || (node.type() == pugi::node_pcdata && !isLayout)) {
            text += node.value();
        }
    }
    return text;
}

bool isProgramText(const QString& path) {
    return path.endsWith(u".py") || isJavaFile(path);
}

/// What a `file` element says.
struct DeclaredFile {
    QString id;
    QString path;
    QByteArray content;
    bool isVisible = false;
    bool isUsedByGrader = false;
    bool isEditable = false;
};

class ProformaReader {
public:
    ProformaReader(const XmlDocument& document, const AttachedFiles& attached)
        : m_document(document), m_root(document.root()), m_attached(attached) {}

    ImportedTask read() {
        static const QRegularExpression version(uR"(\Aurn:proforma:v(2\.[\d.]+)\z)"_s);
        const QRegularExpressionMatch match = version.match(namespaceOf(m_root));
        if (localName(m_root) != u"task" || !match.hasMatch()) {
            m_document.fail(m_root, u"this is no ProFormA task of version 2, but <%1> in the namespace \"%2\"."_s.arg(
                                        localName(m_root), namespaceOf(m_root)));
        }
        for (const pugi::xml_node element : elementsAt(m_root, u"files/file"_s)) {
            m_files << readFile(element);
        }
        const QList<pugi::xml_node> extensions = elementsAt(m_root, u"meta-data/task"_s);
        const auto own = std::ranges::find(extensions, QString(proformaExtension), namespaceOf);
        if (own != extensions.end()) {
            restoreTask(*own);
        } else {
            startTask();
        }
        placeFiles();
        return {m_task, u"ProFormA "_s + match.captured(1), m_notes};
    }

private:
    [[nodiscard]] DeclaredFile readFile(pugi::xml_node element) const {
        const pugi::xml_node source =
            element.find_child([](pugi::xml_node node) { return localName(node).endsWith(u"-file"); });
        const QString kind = localName(source);
        const bool isAttached = kind.startsWith(u"attached");
        const QString name = isAttached ? xml::text(source) : xml::attribute(source, "filename");
        const QString grader = xml::attribute(element, "used-by-grader");
        DeclaredFile file{.id = xml::attribute(element, "id"),
                          .path = QDir::cleanPath(QString(name).replace(u'\\', u'/')),
                          .isVisible = xml::attribute(element, "visible") == u"yes",
                          .isUsedByGrader = grader == u"true" || grader == u"1",
                          .isEditable = xml::attribute(element, "usage-by-lms") == u"edit"};
        if (name.isEmpty() && !source.empty() && !isAttached) {
            file.path = u"file%1.txt"_s.arg(m_files.size() + 1);
        }
        if (!isPlainPath(file.path)) {
            m_document.fail(element, u"\"%1\" is no path inside the package."_s.arg(name));
        }
        if (isAttached) {
            const std::optional<QByteArray> content = m_attached(file.path);
            if (!content) {
                m_document.fail(element, u"the attached file %1 is missing. Import the whole zip."_s.arg(file.path));
            }
            file.content = *content;
        } else if (kind == u"embedded-bin-file") {
            const auto decoded = QByteArray::fromBase64Encoding(embeddedText(source).simplified().replace(' ', ""),
                                                                QByteArray::AbortOnBase64DecodingErrors);
            if (!decoded) {
                m_document.fail(source, u"the content of %1 is not Base64."_s.arg(file.path));
            }
            file.content = *decoded;
        } else {
            file.content = embeddedText(source);
        }
        return file;
    }

    /// From a package of Waymark's own, whose title, description and files another tool may have edited since.
    void restoreTask(pugi::xml_node extension) {
        QMap<QString, QString> locations;
        for (const pugi::xml_node element : elementsAt(extension, u"file"_s)) {
            locations.insert(xml::attribute(element, "refid"), xml::attribute(element, "location"));
        }
        FileMap folder;
        m_files.removeIf([&](const DeclaredFile& file) {
            if (const QString location = locations.value(file.id); !location.isEmpty()) {
                folder.insert(location, file.content);
            }
            return locations.contains(file.id);
        });
        m_task = taskFromFiles(folder, MissingFiles::Keep);
        for (const TaskFile& file : std::exchange(m_task.missingFiles, {})) {
            m_notes << u"%1 has been removed from the package."_s.arg(m_task.location(file));
        }
        m_task.name = textAt(m_root, u"title"_s);
        // As XML holds it, without control characters.
        pugi::xml_document written;
        xml::setText(written.append_child("description"), proformaDescription(m_task));
        if (textAt(m_root, u"description"_s).simplified() != xml::text(written.first_child()).simplified()) {
            takeDescription();
        }
    }

    void startTask() {
        m_task.trackingId = xml::attribute(m_root, "uuid");
        if (QUuid::fromString(m_task.trackingId).isNull()) {
            m_task = withNewTrackingId(m_task);
        }
        m_task.name = textAt(m_root, u"title"_s);
        m_task.language = textAt(m_root, u"proglang"_s).toLower();
        takeDescription();
        if (m_task.language != u"python" && m_task.language != u"java") {
            m_notes << u"The task's language is \"%1\". Waymark runs only Python and Java."_s.arg(m_task.language);
        }
        if (const QString text = textAt(m_root, u"internal-description"_s); !text.isEmpty()) {
            m_task.files << TaskFile{FileType::Misc, u"internal-description.html"_s, text.toUtf8()};
        }
        if (!elementsAt(m_root, u"grading-hints/root/test-ref"_s).isEmpty() ||
            !elementsAt(m_root, u"grading-hints/combine"_s).isEmpty()) {
            m_notes << u"The grading hints are not taken over: each test method is worth 1 point."_s;
        }
        for (const pugi::xml_node resource : elementsAt(m_root, u"external-resources/external-resource"_s)) {
            m_notes << u"The external resource %1 is not fetched."_s.arg(xml::attribute(resource, "reference"));
        }
    }

    void takeDescription() {
        m_task.statement.format = Statement::Format::Html;
        m_task.statement.content = textAt(m_root, u"description"_s).toUtf8();
    }

    /// The ids of the files that unit tests use, and of those that only other kinds of test do.
    std::pair<QStringList, QStringList> idsInTests() {
        std::pair<QStringList, QStringList> ids;
        for (const pugi::xml_node test : elementsAt(m_root, u"tests/test"_s)) {
            const QString type = textAt(test, u"test-type"_s).toLower();
            const bool isUnitTest = type.contains(u"unit") || type.contains(u"pytest");
            const bool isCompilation = type.contains(u"compil");
            if (!isCompilation) {
                (isUnitTest ? ids.first : ids.second) << referencedIds(test, u"test-configuration/filerefs/fileref"_s);
            }
            if (!isUnitTest && !isCompilation) {
                m_notes << u"The test \"%1\" is of type %2, which Waymark does not run."_s.arg(textAt(test, u"title"_s),
                                                                                               type);
            }
        }
        return ids;
    }

    /// Gives a role to each file that has no place yet.
    void placeFiles() {
        QList<QStringList> solutions;
        for (const pugi::xml_node solution : elementsAt(m_root, u"model-solutions/model-solution"_s)) {
            solutions << referencedIds(solution, u"filerefs/fileref"_s);
        }
        const auto [inUnitTests, inOtherTests] = idsInTests();
        QMap<qsizetype, FileMap> furtherSolutions;
        for (const DeclaredFile& file : std::as_const(m_files)) {
            bool isSolution = false;
            for (qsizetype index = 0; index < solutions.size(); ++index) {
                if (solutions[index].contains(file.id)) {
                    isSolution = true;
                    if (index == 0) {
                        addFile(FileType::Solution, file);
                    } else {
                        furtherSolutions[index].insert(file.path, file.content);
                    }
                }
            }
            if (file.isEditable && file.isVisible) {
                addFile(FileType::Template, file);
            } else if (isSolution) {
                continue;
            } else if (inUnitTests.contains(file.id) && isProgramText(file.path)) {
                addFile(file.isVisible ? FileType::Test : FileType::AcceptanceTest, file);
            } else if (inUnitTests.contains(file.id) || (file.isUsedByGrader && !inOtherTests.contains(file.id))) {
                addFile(FileType::Include, file);
            } else {
                addFile(FileType::Misc, file);
            }
        }
        for (const auto& [index, files] : furtherSolutions.asKeyValueRange()) {
            m_task.samples << Sample{u"model-solution-%1"_s.arg(index + 1), true, files};
        }
        if (!m_files.isEmpty()) {
            nameTheTemplate();
        }
    }

    void addFile(FileType type, const DeclaredFile& declared) {
        TaskFile file{type, declared.path, declared.content, declared.isVisible && type != FileType::Solution};
        if (const TaskFile* earlier = std::as_const(m_task).file(type, file.path)) {
            if (earlier->content == file.content) {
                return;
            }
            file.type = FileType::Misc;
            file.path = u"repeated-%1/%2"_s.arg(m_task.files.size()).arg(file.path);
            m_notes << u"A second %1 is kept as %2."_s.arg(m_task.location(*earlier), m_task.location(file));
        }
        m_task.files << file;
    }

    /// Moodle keeps the text of its editor under a name of its own, such as template.txt.
    void nameTheTemplate() {
        const QStringList templates = m_task.contents(FileType::Template).keys();
        const QStringList solution = m_task.contents(FileType::Solution).keys();
        if (templates.size() == 1 && solution.size() == 1 && !isProgramText(templates.first())) {
            m_task.file(FileType::Template, templates.first())->path = solution.first();
        }
    }

    const XmlDocument& m_document;
    pugi::xml_node m_root;
    const AttachedFiles& m_attached;
    QList<DeclaredFile> m_files;
    Task m_task;
    QStringList m_notes;
};

} // namespace

ImportedTask readProforma(const QByteArray& xml, const QString& fileName, const AttachedFiles& attached) {
    const XmlDocument document(xml, fileName);
    return ProformaReader(document, attached).read();
}

} // namespace waymark
