#include "ui/run/output/output_view.h"

#include "core/footprint/navigation.h"
#include "ui/common/text.h"
#include "ui/run/run_cursor.h"
#include "ui/run/wording.h"

#include <QKeyEvent>
#include <QTextBlock>

#include <map>

namespace waymark::ui {

namespace {

/// A piece of the text, and the step that it came just before.
struct Passage {
    enum class Style { Heading, Output, ErrorOutput, Failure, Remark };

    Style style = Style::Output;
    QString text;
    Step step = 0;
};

/// Keeps a flood of output from stalling the window, which has to lay all of it out. A line counts as many characters.
class OutputBudget {
public:
    explicit OutputBudget(std::size_t testCount)
        : m_left(std::max<std::size_t>(400'000 / std::max<std::size_t>(testCount, 1), 4000)) {}

    /// The part of `text` that there is room for.
    std::string_view take(std::string_view text) {
        std::size_t length = 0;
        for (; length < text.size(); ++length) {
            if ((text[length] & 0xC0) == 0x80) {
                continue; // It goes on with the character before it.
            }
            if (m_left == 0) {
                break;
            }
            m_left -= std::min<std::size_t>(text[length] == '\n' ? 40 : 1, m_left);
        }
        m_dropped += text.size() - length;
        return text.substr(0, length);
    }

    [[nodiscard]] std::size_t dropped() const { return m_dropped; }

private:
    std::size_t m_left;
    std::size_t m_dropped = 0;
};

QString asLine(std::string_view text) {
    return toQString(text).trimmed() + u'\n';
}

/// A script that dies prints its traceback too, which is shown once, as the failure.
std::string_view withoutTraceback(const Footprint& footprint, const Output& output) {
    std::string_view text = output.text;
    for (const Failure& failure : std::ranges::equal_range(footprint.failures, output.step, {}, &Failure::step)) {
        if (output.isError && text.ends_with(failure.traceback)) {
            text.remove_suffix(failure.traceback.size());
        }
    }
    return text;
}

/// What each test printed and how it failed, in order.
std::map<TestId, std::vector<Passage>> passagesOf(const Footprint& footprint) {
    std::map<TestId, std::vector<Passage>> tests;
    std::map<TestId, OutputBudget> budgets;
    for (const Output& output : footprint.output) {
        const auto text = budgets.try_emplace(output.test, footprint.tests.size())
                              .first->second.take(withoutTraceback(footprint, output));
        if (!text.empty()) {
            tests[output.test].push_back(
                {output.isError ? Passage::Style::ErrorOutput : Passage::Style::Output, toQString(text), output.step});
        }
    }
    for (const auto& [test, budget] : budgets) {
        if (budget.dropped() > 0) {
            const QString remark = OutputView::tr("… and %1 more bytes\n").arg(Wording::number(budget.dropped()));
            tests[test].push_back({Passage::Style::Remark, remark, tests[test].back().step});
        }
    }
    std::map<TestId, Step> ends;
    for (std::size_t phase = 0; phase < footprint.phases.size(); ++phase) {
        ends[footprint.phases[phase].test] = stepsOfPhase(footprint, phase).end;
    }
    for (const Failure& failure : footprint.failures) {
        const bool isRepeated = failure.traceback.find(failure.message) != std::string::npos;
        const QString text = (failure.traceback.empty() ? QString() : asLine(failure.traceback)) +
                             (isRepeated ? QString() : asLine(failure.message));
        tests[failure.test].push_back({Passage::Style::Failure, text, failure.step});
        ends.erase(failure.test);
    }
    for (const auto& [test, end] : ends) {
        if (test < footprint.tests.size() && !footprint.tests[test].message.empty()) {
            tests[test].push_back({Passage::Style::Failure, asLine(footprint.tests[test].message), end});
        }
    }
    for (auto& [test, passages] : tests) {
        std::ranges::stable_sort(passages, {}, &Passage::step);
    }
    return tests;
}

/// Qt's time for wrapping a line grows with the square of its length. The text starts in that column.
QString withLongLinesBroken(const QString& text, qsizetype column) {
    constexpr qsizetype longestLine = 4000;
    QString broken;
    for (const QChar character : text) {
        if (column >= longestLine && character != u'\n' && !character.isLowSurrogate()) {
            broken += u'\n';
            column = 0;
        }
        broken += character;
        column = character == u'\n' ? 0 : column + 1;
    }
    return broken;
}

QTextCharFormat formatOf(Passage::Style style, const QPalette& palette) {
    QTextCharFormat format;
    switch (style) {
    case Passage::Style::Heading: format.setFontWeight(QFont::Bold); break;
    case Passage::Style::Output: break;
    case Passage::Style::ErrorOutput:
        format.setForeground(color(Tone::Undecided, palette));
        format.setFontItalic(true);
        break;
    case Passage::Style::Failure: format.setForeground(color(Tone::Unmet, palette)); break;
    case Passage::Style::Remark: format.setForeground(color(Tone::Muted, palette)); break;
    }
    return format;
}

} // namespace

OutputView::OutputView(RunCursor* cursor, QWidget* parent) : QPlainTextEdit(parent), m_cursor(cursor) {
    setAccessibleName(tr("Output"));
    setAccessibleDescription(tr("Enter moves the playhead to where the line was printed."));
    setPlaceholderText(tr("What the run prints, and its errors, show here."));
    setFrameShape(NoFrame);
    setFont(codeFont());
    setReadOnly(true);
    setUndoRedoEnabled(false);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    connect(cursor, &RunCursor::runChanged, this, &OutputView::invalidate);
    connect(cursor, &RunCursor::playheadMoved, this, &OutputView::followPlayhead);
}

void OutputView::invalidate() {
    m_stale = true;
    if (isVisible()) {
        rebuild();
    }
}

void OutputView::rebuild() {
    m_stale = false;
    m_anchors.clear();
    clear();
    if (!m_cursor->run()) {
        return;
    }
    const Footprint& footprint = m_cursor->run()->footprint();
    const auto byTest = passagesOf(footprint);
    std::vector<const decltype(byTest)::value_type*> tests;
    std::ranges::transform(byTest, std::back_inserter(tests), [](const auto& entry) { return &entry; });
    std::ranges::stable_sort(tests, {}, [](const auto* entry) { return entry->second.front().step; });

    QTextCursor end(document());
    end.beginEditBlock();
    const auto write = [&](const Passage& passage, TestId test) {
        if (passage.style != Passage::Style::Output && passage.style != Passage::Style::ErrorOutput &&
            !end.atBlockStart()) {
            end.insertBlock();
        }
        // The step before is the one that printed or failed, unless the test has had none yet.
        const bool followsStep = passage.step > 0 && footprint.testAt(passage.step - 1) == test;
        m_anchors.push_back({end.position(), followsStep ? passage.step - 1 : passage.step});
        end.insertText(withLongLinesBroken(passage.text, end.positionInBlock()), formatOf(passage.style, palette()));
    };
    for (const auto* entry : tests) {
        const auto& [test, passages] = *entry;
        if (test != noTest) {
            const QString outcome =
                test < footprint.tests.size() ? u' ' + Wording::outcome(footprint.tests[test].outcome) : QString();
            write(
                {Passage::Style::Heading,
                 (end.atStart() ? QString() : QStringLiteral("\n")) + Wording::test(footprint, test) + outcome + u'\n',
                 passages.front().step},
                test);
        }
        for (const Passage& passage : passages) {
            write(passage, test);
        }
    }
    end.endEditBlock();
    moveCursor(QTextCursor::Start);
    followPlayhead();
}

void OutputView::followPlayhead() {
    if (m_stale || !isVisible()) {
        return;
    }
    // The latest text so far, and of several at one step the last.
    const Anchor* latest = nullptr;
    for (const Anchor& anchor : m_anchors) {
        if (anchor.step <= m_cursor->playhead() && (latest == nullptr || anchor.step >= latest->step)) {
            latest = &anchor;
        }
    }
    if (latest == nullptr) {
        setExtraSelections({});
        return;
    }
    QTextEdit::ExtraSelection line{QTextCursor(document()), {}};
    line.cursor.setPosition(latest->position);
    line.format.setBackground(wash(color(Tone::Accent, palette()), palette(), 0.12F));
    line.format.setProperty(QTextFormat::FullWidthSelection, true);
    setExtraSelections({line});
    if (!hasFocus()) {
        setTextCursor(line.cursor);
    }
}

void OutputView::visitCursor() {
    const auto next = std::ranges::upper_bound(m_anchors, textCursor().position(), {}, &Anchor::position);
    if (next != m_anchors.begin()) {
        m_cursor->setPlayhead(std::prev(next)->step);
    }
}

void OutputView::changeEvent(QEvent* event) {
    QPlainTextEdit::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) {
        invalidate();
    }
}

void OutputView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        visitCursor();
    } else {
        QPlainTextEdit::keyPressEvent(event);
    }
}

void OutputView::mouseReleaseEvent(QMouseEvent* event) {
    QPlainTextEdit::mouseReleaseEvent(event);
    if (event->button() == Qt::LeftButton && !textCursor().hasSelection()) {
        visitCursor();
    }
}

void OutputView::showEvent(QShowEvent* event) {
    QPlainTextEdit::showEvent(event);
    if (m_stale) {
        rebuild();
    } else {
        followPlayhead();
    }
}

} // namespace waymark::ui
