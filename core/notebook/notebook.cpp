#include "core/notebook/notebook.h"

#include "core/footprint/cells.h"
#include "core/task/files.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <simdjson.h>

using namespace Qt::StringLiterals;

namespace waymark {
namespace {

namespace json = simdjson::ondemand;

constexpr qsizetype maxNotebookBytes = qsizetype{200} << 20;
constexpr qsizetype maxCodeBytes = qsizetype{10} << 20;
constexpr qsizetype titleLength = 70;
constexpr QByteArrayView heading(cellHeading.data(), cellHeading.size());
/// In place of a cell text, followed by the cause. notebook/cells.py knows it too.
constexpr QByteArrayView unreadable = "# ━━ Unreadable: ";

/// Gathers the cell text. It throws simdjson_error at whatever has another shape than nbformat prescribes.
class NotebookReader {
public:
    explicit NotebookReader(json::object notebook) {
        for (json::field field : notebook) {
            if (field.key() == "cells") {
                readCells(field.value());
            } else if (field.key() == "worksheets") { // Version 3.
                for (json::value sheet : field.value().get_array()) {
                    readCells(sheet["cells"].value());
                }
            } else if (std::string_view name; field.key() == "metadata" &&
                                              field.value()["kernelspec"]["language"].get(name) == simdjson::SUCCESS) {
                m_language = QString::fromUtf8(name.data(), std::ssize(name));
            }
        }
    }

    [[nodiscard]] bool hasCells() const { return m_hasCells; }
    [[nodiscard]] const QString& language() const { return m_language; }
    [[nodiscard]] QByteArray text() const { return m_text.isEmpty() ? heading.toByteArray() + "1\n" : m_text; }

private:
    /// Text is stored whole, or as a list of lines.
    static QByteArray joined(json::value value) {
        QByteArray text;
        const auto append = [&](std::string_view part) { text.append(part.data(), std::ssize(part)); };
        if (value.type() == json::json_type::array) {
            for (const std::string_view line : value.get_array()) {
                append(line);
            }
        } else if (value.type() != json::json_type::null) {
            append(value.get_string());
        }
        return text.replace("\r\n", "\n").replace('\r', '\n');
    }

    void readCells(json::value cells) {
        m_hasCells = true;
        for (json::object cell : cells.get_array()) {
            QByteArray type;
            QByteArray source;
            for (json::field field : cell) {
                if (field.key() == "cell_type") {
                    type = joined(field.value());
                } else if (field.key() == "source" || field.key() == "input") {
                    source = joined(field.value());
                }
            }
            m_text += heading.toByteArray() + QByteArray::number(++m_cells);
            m_text += type == "code" ? codeOf(source) : titleOf(source);
        }
    }

    static QByteArray codeOf(QByteArray source) {
        source.prepend('\n').replace('\n' + heading.toByteArray(), '\n' + heading.toByteArray().toLower());
        return source.endsWith('\n') ? source : source + '\n';
    }

    static QByteArray titleOf(const QByteArray& source) {
        static const QRegularExpression markup(R"(<[^>]*>|[#*`\p{C}])");
        QString title = QString::fromUtf8(source.trimmed().left(1000)).section(u'\n', 0, 0).remove(markup).simplified();
        if (title.size() > titleLength) {
            title = title.left(titleLength).section(u' ', 0, -2) + u'…';
        }
        return " · " + (title.isEmpty() ? "Text"_ba : title.toUtf8()) + '\n';
    }

    QByteArray m_text;
    QString m_language;
    qsizetype m_cells = 0;
    bool m_hasCells = false;
};

QJsonObject cellOf(const QString& title, const QStringList& lines, qsizetype number) {
    QJsonObject cell{{u"id"_s, u"cell-%1"_s.arg(number)}, {u"metadata"_s, QJsonObject()}};
    const bool isCode = title.isEmpty() || !lines.isEmpty();
    cell[u"cell_type"] = isCode ? u"code"_s : u"markdown"_s;
    cell[u"source"] = isCode ? lines.join(u'\n') : title;
    if (isCode) {
        cell[u"execution_count"] = QJsonValue::Null;
        cell[u"outputs"] = QJsonArray();
    }
    return cell;
}

} // namespace

bool isNotebook(const QString& path) {
    return path.endsWith(u".ipynb", Qt::CaseInsensitive);
}

bool isPythonProgram(const QString& path) {
    return path.endsWith(u".py", Qt::CaseInsensitive) || isNotebook(path);
}

QString otherForm(const QString& path) {
    return path.section(u'.', 0, -2) + (isNotebook(path) ? u".py"_s : u".ipynb"_s);
}

QByteArray cellText(const QString& path, const QByteArray& notebook) {
    if (notebook.size() > maxNotebookBytes) {
        failAt(path, u"this notebook is larger than the limit of 200 MiB. Clear its outputs."_s);
    }
    const QByteArrayView bytes = QByteArrayView(notebook).sliced(notebook.startsWith("\xEF\xBB\xBF") ? 3 : 0);
    const simdjson::padded_string padded(bytes.data(), static_cast<std::size_t>(bytes.size()));
    try {
        json::parser parser;
        json::document document = parser.iterate(padded);
        const NotebookReader reader(document.get_object());
        if (!reader.hasCells()) {
            failAt(path, u"this file has no cells, so it is no Jupyter notebook."_s);
        }
        if (!reader.language().isEmpty() && !reader.language().contains(u"python", Qt::CaseInsensitive)) {
            failAt(path, u"this notebook is for %1, not for Python."_s.arg(reader.language().left(40).simplified()));
        }
        if (reader.text().size() > maxCodeBytes) {
            failAt(path, u"the code in this notebook is larger than the limit of 10 MiB."_s);
        }
        return reader.text();
    } catch (const simdjson::simdjson_error& error) {
        const QString fault = error.error() == simdjson::EMPTY        ? u"is empty"_s
                              : error.error() == simdjson::UTF8_ERROR ? u"is not saved as UTF-8"_s
                                                                      : u"is damaged, or is no Jupyter notebook"_s;
        failAt(path, u"this file %1. Save it again from Jupyter."_s.arg(fault));
    }
}

FileMap withCellTexts(FileMap files) {
    for (const QString& path : files.keys()) {
        const QByteArray content = files.value(path);
        if (!isNotebook(path) || content.startsWith(heading) || content.startsWith(unreadable)) {
            continue;
        }
        try {
            files[path] = cellText(path, content);
        } catch (const Error& error) {
            files[path] = unreadable.toByteArray() + QByteArray(error.what()).mid(path.toUtf8().size() + 2);
        }
    }
    return files;
}

QByteArray notebookOf(const QByteArray& text) {
    QList<std::pair<QString, QStringList>> parts;
    for (const QByteArray& line : text.chopped(text.endsWith('\n') ? 1 : 0).split('\n')) {
        if (line.startsWith(heading)) {
            parts.append({QString::fromUtf8(line).section(u" · "_s, 1), {}});
        } else {
            (parts.isEmpty() ? parts.emplace_back() : parts.last()).second << QString::fromUtf8(line);
        }
    }
    QJsonArray cells;
    for (const auto& [title, lines] : std::as_const(parts)) {
        cells << cellOf(title, lines, cells.size() + 1);
    }
    const QJsonObject kernel{
        {u"name"_s, u"python3"_s}, {u"display_name"_s, u"Python 3"_s}, {u"language"_s, u"python"_s}};
    return QJsonDocument({{u"cells"_s, cells},
                          {u"metadata"_s, QJsonObject{{u"kernelspec"_s, kernel}}},
                          {u"nbformat"_s, 4},
                          {u"nbformat_minor"_s, 5}})
        .toJson();
}

} // namespace waymark
