#include "core/task/xml_document.h"

#include "core/task/files.h"
#include "core/task/xml_characters.h"

#include <QXmlStreamReader>

#include <sstream>

using namespace Qt::StringLiterals;

namespace waymark {
namespace {

bool isBlank(pugi::xml_node node) {
    return node.type() == pugi::node_pcdata && QByteArrayView(node.value()).trimmed().isEmpty();
}

bool isText(pugi::xml_node node) {
    return node.type() == pugi::node_pcdata || node.type() == pugi::node_cdata;
}

/// The line break and white space that lead up to an element.
std::string indentationOf(pugi::xml_node element) {
    const std::string before = isBlank(element.previous_sibling()) ? element.previous_sibling().value() : "";
    const auto lineBreak = before.rfind('\n');
    return lineBreak == std::string::npos ? "\n" : before.substr(lineBreak);
}

QByteArray withoutControls(QString text) {
    text.removeIf(isLostInXml);
    return text.toUtf8();
}

} // namespace

XmlDocument::XmlDocument(const QByteArray& bytes, QString fileName) : m_fileName(std::move(fileName)), m_bytes(bytes) {
    // pugixml keeps the layout but lets much damage pass, and Qt's reader is the other way round.
    QXmlStreamReader reader(bytes);
    reader.setNamespaceProcessing(false);
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::DTD && !reader.entityDeclarations().isEmpty()) {
            reader.raiseError(u"Declared entities are not supported."_s);
        }
    }
    if (reader.hasError()) {
        failAt(u"%1:%2"_s.arg(m_fileName).arg(reader.lineNumber()),
               u"this is not well-formed XML in UTF-8. "_s + reader.errorString());
    }
    const auto options = pugi::parse_full | pugi::parse_ws_pcdata | pugi::parse_fragment;
    if (const auto result = m_document.load_buffer(bytes.constData(), bytes.size(), options); !result) {
        failAt(m_fileName, u"this is not well-formed XML. %1."_s.arg(QString::fromUtf8(result.description())));
    }
}

QByteArray XmlDocument::toBytes() {
    if (auto encoding = m_document.first_child().attribute("encoding");
        m_document.first_child().type() == pugi::node_declaration && qstricmp(encoding.value(), "UTF-8") != 0) {
        encoding.set_value("UTF-8");
    }
    std::ostringstream stream;
    const unsigned byteOrderMark = m_bytes.startsWith("\xEF\xBB\xBF") ? pugi::format_write_bom : 0;
    m_document.save(stream, "", pugi::format_raw | pugi::format_no_declaration | byteOrderMark, pugi::encoding_utf8);
    QByteArray bytes = QByteArray::fromStdString(stream.str());
    return m_bytes.contains("\r\n") ? bytes.replace("\r\n", "\n").replace("\n", "\r\n") : bytes;
}

void XmlDocument::fail(pugi::xml_node element, const QString& cause) const {
    failAt(u"%1:%2"_s.arg(m_fileName).arg(m_bytes.left(element.offset_debug()).count('\n') + 1), cause);
}

namespace xml {

QString attribute(pugi::xml_node element, const char* name) {
    return QString::fromUtf8(element.attribute(name).value());
}

void setAttribute(pugi::xml_node element, const char* name, const QString& value) {
    auto found = element.attribute(name);
    (found.empty() ? element.append_attribute(name) : found).set_value(withoutControls(value).constData());
}

QString text(pugi::xml_node element) {
    QByteArray result;
    for (const auto child : element) {
        if (isText(child)) {
            result += child.value();
        }
    }
    return QString::fromUtf8(result).trimmed();
}

void setText(pugi::xml_node element, const QString& value) {
    while (const auto old = element.find_child(isText)) {
        element.remove_child(old);
    }
    element.prepend_child(pugi::node_pcdata).set_value(withoutControls(value).constData());
}

pugi::xml_node insert(pugi::xml_node parent, const char* name, pugi::xml_node next) {
    const auto sibling = parent.find_child([](pugi::xml_node node) { return node.type() == pugi::node_element; });
    const std::string indentation = sibling.empty() ? indentationOf(parent) + "    " : indentationOf(sibling);
    if (!next.empty()) {
        const auto element = parent.insert_child_before(name, next);
        parent.insert_child_before(pugi::node_pcdata, next).set_value(indentation.c_str());
        return element;
    }
    if (!isBlank(parent.last_child())) {
        parent.append_child(pugi::node_pcdata).set_value(indentationOf(parent).c_str());
    }
    parent.insert_child_before(pugi::node_pcdata, parent.last_child()).set_value(indentation.c_str());
    return parent.insert_child_before(name, parent.last_child());
}

void remove(pugi::xml_node element) {
    auto parent = element.parent();
    if (isBlank(element.previous_sibling())) {
        parent.remove_child(element.previous_sibling());
    }
    parent.remove_child(element);
}

} // namespace xml
} // namespace waymark
