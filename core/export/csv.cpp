#include "core/export/csv.h"

#include "core/task/files.h"

#include <QRegularExpression>
#include <QStringDecoder>

namespace waymark {
namespace {

struct ParsedCsv {
    QList<QStringList> rows;
    qsizetype cellCount = 0;
    /// The line on which a quoted cell starts that does not end as it should, or 0.
    qsizetype brokenLine = 0;
};

/// Where the quoted cell that starts at `start` ends: after its closing quote, or -1.
qsizetype endOfQuoted(const QString& text, qsizetype start) {
    qsizetype quote = text.indexOf('"', start + 1);
    while (quote >= 0 && QStringView(text).sliced(quote).startsWith(u"\"\"")) {
        quote = text.indexOf('"', quote + 2);
    }
    return quote < 0 ? -1 : quote + 1;
}

ParsedCsv parseCsv(const QString& text, QChar separator) {
    const auto endsCell = [&](qsizetype at) {
        return at == text.size() || text[at] == separator || text[at] == '\n' || text[at] == '\r';
    };
    ParsedCsv parsed;
    QStringList row;
    for (qsizetype at = 0; at <= text.size(); ++at) {
        const qsizetype start = at;
        while (!endsCell(at) && text[at] == ' ') {
            ++at;
        }
        const qsizetype quote = !endsCell(at) && text[at] == '"' ? at : -1;
        const qsizetype quoteEnd = quote < 0 ? at : endOfQuoted(text, quote);
        for (at = std::max(at, quoteEnd); !endsCell(at);) {
            ++at;
        }
        if (quote < 0) {
            row << text.mid(start, at - start);
        } else if (quoteEnd >= 0 && text.mid(quoteEnd, at - quoteEnd).trimmed().isEmpty()) {
            row << text.mid(quote + 1, quoteEnd - quote - 2).replace("\"\"", "\"");
        } else {
            parsed.brokenLine = QStringView(text).first(start).count(u'\n') + 1;
            break;
        }
        if (at == text.size() || text[at] != separator) {
            if (!row.join(QString()).trimmed().isEmpty()) {
                parsed.cellCount += row.size();
                parsed.rows << row;
            }
            row.clear();
        }
    }
    parsed.cellCount += row.size();
    return parsed;
}

} // namespace

CsvTable readCsv(const QString& path) {
    const QByteArray bytes = readWholeFile(path);
    const std::optional<QStringConverter::Encoding> marked = QStringConverter::encodingForData(bytes);
    QStringDecoder decoder(marked.value_or(QStringConverter::Utf8));
    QString text = decoder(bytes);
    if (decoder.hasError() || text.contains(QChar::Null)) {
        failAt(path, "this is no text in UTF-8. Use the file as it was downloaded, or save it as “CSV UTF-8”.");
    }
    static const QRegularExpression excelHint(R"(\Asep=.(?=[\r\n]))");
    text.remove(excelHint);

    CsvTable table{.hasByteOrderMark = marked.has_value()};
    ParsedCsv best;
    for (const QChar separator : {u',', u';', u'\t'}) {
        if (ParsedCsv parsed = parseCsv(text, separator); parsed.cellCount > best.cellCount) {
            best = std::move(parsed);
            table.separator = separator;
        }
    }
    if (best.brokenLine > 0) {
        failAt(path + QString(" line %1").arg(best.brokenLine), "the quotes of a cell do not match.");
    }
    table.rows = best.rows;
    return table;
}

QByteArray csvBytes(const CsvTable& table) {
    // A spreadsheet may split at another separator than ours, and so start a cell in the middle of a name.
    static const QRegularExpression special(R"([",;\t\r\n])");
    QString text = table.hasByteOrderMark ? QString(QChar::ByteOrderMark) : QString();
    for (QStringList row : table.rows) {
        for (QString& cell : row) {
            if (cell.contains(special)) {
                cell = '"' + cell.replace('"', "\"\"") + '"';
            }
        }
        text += row.join(table.separator) + "\r\n";
    }
    return text.toUtf8();
}

QString inertCell(const QString& text) {
    static const QRegularExpression formula(R"(\A(?!-?[\d.,]*\z)\s*[-+=@])");
    return text.contains(formula) ? '\'' + text : text;
}

CsvTable inertTable(CsvTable table) {
    for (QStringList& row : table.rows) {
        std::ranges::transform(row, row.begin(), inertCell);
    }
    return table;
}

bool isHeading(const QString& cell, QStringView heading) {
    return cell.simplified().normalized(QString::NormalizationForm_C).compare(heading, Qt::CaseInsensitive) == 0;
}

qsizetype columnOf(const QStringList& headings, QStringView heading) {
    const auto found = std::ranges::find_if(headings, [&](const QString& cell) { return isHeading(cell, heading); });
    return found == headings.end() ? -1 : found - headings.begin();
}

std::optional<double> pointsIn(const QString& cell) {
    static const QRegularExpression number(R"(\A\s*\d+([.,](\d{1,2}|\d{4,}))?\s*\z)");
    return cell.contains(number) ? std::optional(QString(cell).replace(',', '.').toDouble()) : std::nullopt;
}

} // namespace waymark
