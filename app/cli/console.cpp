#include "app/cli/console.h"

#include "core/conversions.h"
#include "core/error.h"

#include <QLocale>

#include <cstring>
#include <unistd.h>

using namespace Qt::StringLiterals;

namespace waymark::cli {
namespace {

/// Control characters, and the marks that reverse the direction of what follows.
bool steersTerminal(QChar c) {
    const bool isDirection = (c >= u'\u202a' && c <= u'\u202e') || (c >= u'\u2066' && c <= u'\u2069');
    return isDirection || (c.category() == QChar::Other_Control && c != u'\n' && c != u'\t');
}

/// Spells them as JSON does, so this also serves for a whole JSON document.
QString spelledOut(const QString& text) {
    QString result;
    result.reserve(text.size());
    for (const QChar c : text) {
        if (steersTerminal(c)) {
            result += u"\\u%1"_s.arg(uint{c.unicode()}, 4, 16, QChar(u'0'));
        } else {
            result += c;
        }
    }
    return result;
}

QString escapeFor(Tone tone) {
    switch (tone) {
    case Tone::Strong: return u"\x1b[1m"_s;
    case Tone::Faint: return u"\x1b[2m"_s;
    case Tone::Good: return u"\x1b[32m"_s;
    case Tone::Bad: return u"\x1b[31m"_s;
    case Tone::Doubtful: return u"\x1b[33m"_s;
    case Tone::Plain: break;
    }
    return u"\x1b[0m"_s;
}

} // namespace

bool Console::isTerminal() const {
    return isatty(fileno(m_stream)) == 1 && qgetenv("TERM") != "dumb";
}

void Console::line(std::initializer_list<Span> spans) const {
    const bool inColour = isTerminal() && qEnvironmentVariableIsEmpty("NO_COLOR");
    const QString indentation(2 * m_depth, u' ');
    QString text = indentation;
    for (const Span& span : spans) {
        const QString safe = spelledOut(span.text).replace(u'\n', u'\n' + indentation);
        text += inColour && span.tone != Tone::Plain ? escapeFor(span.tone) + safe + escapeFor(Tone::Plain) : safe;
    }
    write(text.toUtf8() + '\n');
}

void Console::json(const QJsonDocument& document) const {
    write(spelledOut(QString::fromUtf8(document.toJson())).toUtf8());
}

void Console::progress(const QString& text) const {
    if (isTerminal()) {
        write("\r\x1b[K" + spelledOut(text).toUtf8());
    }
}

void Console::write(const QByteArray& bytes) const {
    std::fwrite(bytes.constData(), 1, bytes.size(), m_stream);
    std::fflush(m_stream);
    if (m_stream == stdout && std::ferror(m_stream) != 0) {
        throw Error(std::string("Cannot write to standard output: ") + std::strerror(errno));
    }
}

Console::Span tick() {
    return {"✓ ", Tone::Good};
}

Console::Span cross() {
    return {"✗ ", Tone::Bad};
}

QString counted(qint64 count, const QString& noun) {
    return QLocale(QLocale::English).toString(count) + u' ' + (count == 1 ? noun : noun + u's');
}

QJsonArray jsonTexts(std::span<const std::string> texts) {
    QJsonArray array;
    for (const std::string& text : texts) {
        array << toQString(text);
    }
    return array;
}

} // namespace waymark::cli
