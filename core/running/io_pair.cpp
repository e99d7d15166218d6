#include "core/running/io_pair.h"

#include <QTextStream>

namespace waymark {
namespace {

constexpr qsizetype shownCharacters = 120;

QStringList trimmedLines(const QByteArray& text) {
    QStringList lines = QString::fromUtf8(text).split('\n');
    for (QString& line : lines) {
        while (!line.isEmpty() && line.back().isSpace()) {
            line.chop(1);
        }
    }
    while (!lines.isEmpty() && lines.last().isEmpty()) {
        lines.removeLast();
    }
    return lines;
}

/// The part of a line around `position`, in quotes.
QString quotedNear(const QString& line, qsizetype position) {
    const qsizetype start = line.size() <= shownCharacters ? 0 : std::max<qsizetype>(0, position - shownCharacters / 2);
    return QString(start > 0 ? "“…" : "“") + line.mid(start, shownCharacters) +
           (start + shownCharacters < line.size() ? "…”" : "”");
}

} // namespace

bool isTestFile(const TaskFile& file) {
    return file.type == FileType::Test || file.type == FileType::AcceptanceTest;
}

QList<IoPair> ioPairs(const Task& task) {
    QList<IoPair> pairs;
    for (const TaskFile& input : task.files) {
        if (!isTestFile(input) || !input.path.endsWith(".in")) {
            continue;
        }
        const QString name = input.path.section('.', 0, -2);
        if (const TaskFile* output = task.file(input.type, name + ".out")) {
            pairs.append({name, input, *output});
        }
    }
    return pairs;
}

QByteArray plainText(const QByteArray& content) {
    return QTextStream(content).readAll().replace("\r\n", "\n").toUtf8();
}

std::optional<QString> outputDifference(const QByteArray& printed, const QByteArray& expected) {
    const QStringList got = trimmedLines(printed);
    const QStringList wanted = trimmedLines(plainText(expected));
    const auto [gotLine, wantedLine] = std::ranges::mismatch(got, wanted);
    const QString number = QString::number(gotLine - got.begin() + 1);
    if (gotLine == got.end() && wantedLine == wanted.end()) {
        return std::nullopt;
    }
    if (gotLine == got.end()) {
        return "The output ends before line " + number + ", which should be " + quotedNear(*wantedLine, 0);
    }
    if (wantedLine == wanted.end()) {
        return "The output should end before line " + number + ", which is " + quotedNear(*gotLine, 0);
    }
    const qsizetype position = std::ranges::mismatch(*gotLine, *wantedLine).in1 - gotLine->begin();
    return "Line " + number + " of the output is " + quotedNear(*gotLine, position) + " but should be " +
           quotedNear(*wantedLine, position);
}

} // namespace waymark
