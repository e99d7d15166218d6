#include "core/task/source_text.h"

#include <QList>
#include <QStringConverter>

#include <algorithm>

namespace waymark {
namespace {

constexpr const char* legacyEncoding = "windows-1252";

const char* encodingOf(const QByteArray& content) {
    const auto marked = QStringConverter::encodingForData(content);
    if (marked && marked != QStringConverter::Utf8) {
        return QStringConverter::nameForEncoding(*marked);
    }
    return content.isValidUtf8() ? "UTF-8" : legacyEncoding;
}

QString decodeWithLineEnds(const QByteArray& content) {
    // An editor that does not know the byte order mark may keep it, and save the rest in its own encoding.
    const bool hasFalseMark = content.startsWith("\xEF\xBB\xBF") && !content.isValidUtf8();
    return QStringDecoder(encodingOf(content)).decode(QByteArrayView(content).sliced(hasFalseMark ? 3 : 0));
}

struct SourceLine {
    QStringView text;
    QStringView end;
};

QList<SourceLine> sourceLines(QStringView text) {
    QList<SourceLine> lines;
    qsizetype start = 0;
    for (qsizetype at = 0; at < text.size(); ++at) {
        if (text[at] == u'\n' || text[at] == u'\r') {
            lines.append(
                {text.sliced(start, at - start), text.sliced(at, text.sliced(at).startsWith(u"\r\n") ? 2 : 1)});
            start = at + lines.last().end.size();
            at = start - 1;
        }
    }
    lines.append({text.sliced(start), {}});
    return lines;
}

/// Line ends may be mixed, so the lines before and after the edited stretch each keep their own.
QString withLineEndsOf(const QString& text, const QString& original) {
    const QList<SourceLine> before = sourceLines(original);
    const QList<SourceLine> after = sourceLines(text);
    const auto isSame = [](const SourceLine& one, const SourceLine& other) { return one.text == other.text; };
    const qsizetype head = std::ranges::mismatch(after, before, isSame).in1 - after.begin();
    const qsizetype tail =
        std::mismatch(after.rbegin(), after.rend() - head, before.rbegin(), before.rend() - head, isSame).first -
        after.rbegin();
    const QStringView usual = before.size() > 1 ? before.first().end : QStringView(u"\n");
    QString result;
    for (qsizetype index = 0; index < after.size(); ++index) {
        const qsizetype fromEnd = after.size() - index;
        const QStringView kept = index < head      ? before[index].end
                                 : fromEnd <= tail ? before[before.size() - fromEnd].end
                                                   : QStringView();
        result += after[index].text;
        if (fromEnd > 1) {
            result += kept.isEmpty() ? usual : kept;
        }
    }
    return result;
}

} // namespace

bool isJavaFile(const QString& path) {
    return path.endsWith(u".java", Qt::CaseInsensitive);
}

QString decodeSource(const QByteArray& content) {
    QString text = decodeWithLineEnds(content);
    return text.replace(QLatin1StringView("\r\n"), QLatin1StringView("\n")).replace(u'\r', u'\n');
}

QByteArray encodeSource(const QString& text, const QByteArray& original) {
    if (text == decodeSource(original)) {
        return original;
    }
    const QString whole = withLineEndsOf(text, decodeWithLineEnds(original));
    const bool isMarked = QStringConverter::encodingForData(original) && encodingOf(original) != legacyEncoding;
    QStringEncoder encoder(encodingOf(original),
                           isMarked ? QStringConverter::Flag::WriteBom : QStringConverter::Flag::Default);
    const QByteArray encoded = encoder.encode(whole);
    return decodeWithLineEnds(encoded) == whole ? encoded : whole.toUtf8();
}

} // namespace waymark
