#include "core/export/passages.h"

#include "core/task/source_text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace waymark {
namespace {

constexpr qsizetype fewestPassageLines = 3;

/// A source without its comments and docstrings. Empty for any other file.
QByteArray liveCodeOf(const TaskFile& file) {
    // A string is captured, and so kept, since what looks like a comment in it is none.
    static const QString string = uR"re(("(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'))re"_s;
    static const QRegularExpression python(uR"re((?s)""".*?(?:"""|\z)|'''.*?(?:'''|\z)|#[^\n]*+|)re"_s + string);
    static const QRegularExpression java(uR"re((?s)/\*.*?(?:\*/|\z)|//[^\n]*+|)re"_s + string);
    const bool isNotebook = file.path.endsWith(u".ipynb");
    const bool isJava = isJavaFile(file.path);
    if (!isNotebook && !isJava && !file.path.endsWith(u".py")) {
        return {};
    }
    const QString text = decodeSource(isNotebook ? shownByNotebook(file.content) : file.content);
    QString code;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : (isJava ? java : python).globalMatch(text)) {
        code += QStringView(text).sliced(done, match.capturedStart() - done);
        code += match.capturedView(1);
        done = match.capturedEnd();
    }
    // Below a definition, this block only tries it out, and a template may well have it commented out.
    static const QRegularExpression demo(uR"((?m)^if __name__ *==.*+(?:\n(?:[ \t].*+|$))*+)"_s);
    code += text.sliced(done);
    return (code.contains(u"def ") ? code.remove(demo) : code).toUtf8();
}

/// What stays of a line when it is indented, quoted, commented out or commented on. Empty for mere punctuation.
QByteArray gistOf(QByteArrayView line, bool isJava) {
    const auto isWordy = [](char c) { return QChar::isLetterOrNumber(static_cast<unsigned char>(c)); };
    QByteArray gist;
    for (const char c : line) {
        if (!gist.isEmpty() && (isJava ? gist.back() == '/' && (c == '/' || c == '*') : c == '#')) {
            break;
        }
        if (c > ' ' && c <= '~' && c != '{' && c != '}' && (!gist.isEmpty() || isWordy(c))) {
            gist += c;
        }
    }
    gist.truncate(gist.crend() - std::find_if(gist.crbegin(), gist.crend(), isWordy));
    return gist;
}

/// Visits each line that has a gist, with the gist first.
void forEachGist(QByteArrayView text, bool isJava, const auto& visit) {
    while (!text.isEmpty()) {
        const QByteArrayView line(text.begin(), std::ranges::find(text, '\n'));
        if (const QByteArray gist = gistOf(line, isJava); !gist.isEmpty()) {
            visit(gist, line);
        }
        text = text.sliced(std::min(line.size() + 1, text.size()));
    }
}

/// Where a text has each of some lines.
class LinePlaces {
public:
    LinePlaces(const QByteArray& text, bool isJava, const QSet<QByteArray>& sought) {
        qsizetype place = 0;
        forEachGist(text, isJava, [&](const QByteArray& gist, QByteArrayView /*line*/) {
            if (sought.contains(gist)) {
                m_places[gist] << place++;
            }
        });
    }

    [[nodiscard]] bool has(const Passage& passage) const {
        qsizetype reached = -1;
        for (const QByteArray& line : passage.lines) {
            const QList<qsizetype> places = m_places.value(line);
            const auto next = std::ranges::upper_bound(places, reached);
            if (next == places.end()) {
                return false;
            }
            reached = *next;
        }
        return true;
    }

private:
    QHash<QByteArray, QList<qsizetype>> m_places;
};

} // namespace

Passages::Passages(const Task& task) : m_isJava(task.language == u"java") {
    for (const TaskFile& file : task.files) {
        if (file.type == FileType::Solution) {
            const TaskFile* given = task.file(FileType::Template, file.path);
            addPassagesOf(task.location(file), liveCodeOf(file), given != nullptr ? liveCodeOf(*given) : QByteArray());
        }
    }
    m_passages.removeIf(
        [](const Passage& passage) { return !passage.hasLogic || passage.lines.size() < fewestPassageLines; });
    for (const TaskFile& file : task.files) {
        if (file.type == FileType::Template || file.type == FileType::Include) {
            const LinePlaces given(liveCodeOf(file), m_isJava, m_lines);
            m_passages.removeIf([&](const Passage& passage) { return given.has(passage); });
        }
    }
}

void Passages::addPassagesOf(const QString& location, const QByteArray& code, const QByteArray& templateCode) {
    static const QRegularExpression preamble(uR"(\A\s*(@|(import|from|package)\s))"_s);
    static const QRegularExpression logic(uR"(\b(for|while|if|switch|return|yield)\b)"_s);
    QSet<QByteArray> given;
    forEachGist(templateCode, m_isJava, [&](const QByteArray& gist, QByteArrayView /*line*/) { given << gist; });
    // Bodies that are each too short to tell may still be quoted all together.
    Passage whole{location};
    Passage current{location};
    forEachGist(code, m_isJava, [&](const QByteArray& gist, QByteArrayView line) {
        const QString text = QString::fromUtf8(line);
        // A stub's `return` is not where a body ends.
        if (given.contains(gist) && !gist.startsWith("return") && !current.lines.isEmpty()) {
            m_passages << std::exchange(current, {location});
        } else if (!given.contains(gist) && !text.contains(preamble)) {
            for (Passage* passage : {&whole, &current}) {
                passage->opening = passage->lines.isEmpty() ? text.simplified() : passage->opening;
                passage->hasLogic = passage->hasLogic || text.contains(logic);
                passage->lines << gist;
            }
            m_lines << gist;
        }
    });
    m_passages << current << whole;
}

const Passage* Passages::quotedIn(const QByteArray& text) const {
    if (m_passages.isEmpty()) {
        return nullptr;
    }
    const LinePlaces places(text, m_isJava, m_lines);
    const auto found = std::ranges::find_if(m_passages, [&](const Passage& passage) { return places.has(passage); });
    return found == m_passages.end() ? nullptr : &*found;
}

QByteArray shownByNotebook(const QByteArray& json) {
    QString text;
    for (const auto& cell : QJsonDocument::fromJson(json).object().value(u"cells").toArray()) {
        text += cell.toObject().value(u"source").toVariant().toStringList().join(QString()) + u'\n';
    }
    return text.toUtf8();
}

} // namespace waymark
