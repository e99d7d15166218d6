#pragma once

#include <QJsonArray>
#include <QJsonDocument>
#include <QString>

#include <cstdio>
#include <span>

namespace waymark::cli {

/// Standard output or standard error. All text is made safe for a terminal on its way there, since much of it comes
/// from students: control characters are spelled out, and the only escape sequences are those of a Tone.
class Console {
public:
    enum class Tone : std::uint8_t { Plain, Strong, Faint, Good, Bad, Doubtful };

    /// A run of text in one tone.
    struct Span {
        Span(const QString& text, Tone tone = Tone::Plain) : text(text), tone(tone) {}
        Span(std::string_view text, Tone tone = Tone::Plain) : Span(QString::fromUtf8(QByteArrayView(text)), tone) {}
        Span(const std::string& text, Tone tone = Tone::Plain) : Span(std::string_view(text), tone) {}
        Span(const char* text, Tone tone = Tone::Plain) : Span(std::string_view(text), tone) {}

        QString text;
        Tone tone;
    };

    [[nodiscard]] static Console out() { return Console(stdout); }
    [[nodiscard]] static Console err() { return Console(stderr); }

    [[nodiscard]] bool isTerminal() const;
    /// The same stream, one level further in.
    [[nodiscard]] Console indented() const { return Console(m_stream, m_depth + 1); }

    /// Line breaks within the text are indented too, so that it cannot pose as a line further out.
    void line(std::initializer_list<Span> spans = {}) const;
    void json(const QJsonDocument& document) const;
    /// A line that the next one overwrites, shown on terminals only. Empty text clears it.
    void progress(const QString& text) const;

private:
    explicit Console(std::FILE* stream, int depth = 0) : m_stream(stream), m_depth(depth) {}

    void write(const QByteArray& bytes) const;

    std::FILE* m_stream;
    int m_depth;
};

using Tone = Console::Tone;

[[nodiscard]] Console::Span tick();
[[nodiscard]] Console::Span cross();

/// "1 test", "1,200 tests".
[[nodiscard]] QString counted(qint64 count, const QString& noun);

[[nodiscard]] QJsonArray jsonTexts(std::span<const std::string> texts);

} // namespace waymark::cli
