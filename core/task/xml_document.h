#pragma once

#include <QByteArray>
#include <QString>

#include <pugixml.hpp>

namespace waymark {

/// An XML file that can be edited without disturbing its comments, layout and line ends.
class XmlDocument {
public:
    /// Throws if the text is not well-formed. `fileName` is for messages.
    XmlDocument(const QByteArray& bytes, QString fileName);

    [[nodiscard]] pugi::xml_node root() const { return m_document.document_element(); }
    /// In UTF-8, whatever it was read in.
    [[nodiscard]] QByteArray toBytes();
    /// Throws an error that names the line of an element which was read from the file.
    [[noreturn]] void fail(pugi::xml_node element, const QString& cause) const;

private:
    QString m_fileName;
    QByteArray m_bytes;
    pugi::xml_document m_document;
};

/// Helpers that read and edit elements in QStrings, and indent what they add like its surroundings.
namespace xml {

[[nodiscard]] QString attribute(pugi::xml_node element, const char* name);
void setAttribute(pugi::xml_node element, const char* name, const QString& value);

/// Without the white space around it.
[[nodiscard]] QString text(pugi::xml_node element);
void setText(pugi::xml_node element, const QString& value);

/// Adds an element before `next`, or last if that is null.
pugi::xml_node insert(pugi::xml_node parent, const char* name, pugi::xml_node next = {});
/// Removes an element together with its indentation.
void remove(pugi::xml_node element);

} // namespace xml
} // namespace waymark
