#include "core/footprint/journal_writer.h"

namespace waymark {
namespace {

using journal::Tag;

template <typename T>
constexpr std::uint32_t asWord(T value) {
    return static_cast<std::uint32_t>(value);
}

constexpr std::uint32_t highWord(std::int64_t value) {
    return asWord(static_cast<std::uint64_t>(value) >> 32U);
}

} // namespace

void JournalWriter::putBytes(const void* data, std::size_t size) {
    for (std::string_view rest(static_cast<const char*>(data), size); !rest.empty();) {
        const std::size_t copied = rest.copy(&m_buffer[m_used], m_buffer.size() - m_used);
        rest.remove_prefix(copied);
        m_used += copied;
        if (m_used == m_buffer.size()) {
            drain();
            m_used = 0;
        }
    }
}

void JournalWriter::writeValues(const ValueStore& store, std::size_t end) {
    for (; m_valuesWritten < end; ++m_valuesWritten) {
        const Node& node = store.node(static_cast<ValueId>(m_valuesWritten));
        auto header = std::bit_cast<std::array<std::uint32_t, nodeHeaderWords>>(node);
        header[0] |= journal::valueFlag;
        put(header);
        putBytes(node.payload().data(), node.payload().size_bytes());
    }
}

void JournalWriter::note(Tag tag, std::initializer_list<std::uint32_t> words,
                         std::initializer_list<std::string_view> texts) {
    constexpr std::size_t maxTextBytes = journal::maxNoteBytes / 3 - 64; // No note has more than three.
    std::size_t size = (words.size() + texts.size()) * sizeof(std::uint32_t);
    for (const std::string_view text : texts) {
        size += std::min(text.size(), maxTextBytes);
    }
    put(std::array{noteWord(tag), asWord(size)});
    putBytes(words.begin(), words.size() * sizeof(std::uint32_t));
    for (const std::string_view text : texts) {
        const std::string_view kept = text.substr(0, maxTextBytes);
        put(asWord(kept.size()));
        putBytes(kept.data(), kept.size());
    }
    const std::uint32_t padding = 0;
    putBytes(&padding, -size % sizeof padding);
}

void JournalWriter::thread(std::uint32_t number) {
    note(Tag::Thread, {number});
}

void JournalWriter::file(const SourceFile& file) {
    note(Tag::File, {}, {file.path, file.text});
}

void JournalWriter::site(const Site& site) {
    note(Tag::Site,
         {asWord(site.kind), site.file, site.line, site.column, site.endLine, site.endColumn, site.loopLine,
          site.loopEndLine, asWord(site.owner.has_value())},
         {site.function, site.variable, site.owner.value_or("")});
}

void JournalWriter::test(const TestResult& test) {
    note(Tag::Test, {}, {test.name, test.file});
}

void JournalWriter::phase(TestId test) {
    note(Tag::Phase, {test});
}

void JournalWriter::outcome(TestId test, Outcome outcome, std::string_view message) {
    note(Tag::Outcome, {test, asWord(outcome)}, {message});
}

void JournalWriter::gap(TestId test) {
    note(Tag::Gap, {test});
}

void JournalWriter::output(TestId test, bool isError, std::string_view text) {
    note(Tag::Output, {test, asWord(isError)}, {text});
}

void JournalWriter::failure(const Failure& failure) {
    note(Tag::Failure, {failure.test, asWord(failure.status), failure.line},
         {failure.message, failure.traceback, failure.file});
}

void JournalWriter::violation(const Violation& violation) {
    note(Tag::Violation, {violation.line}, {violation.path, violation.element, violation.message});
}

void JournalWriter::measurement(const Measurement& measurement) {
    const auto high = [](std::uint64_t number) { return asWord(number >> 32U); };
    std::vector<std::uint32_t> sizes;
    for (const InputSize& input : measurement.sizes) {
        sizes.insert(sizes.end(), {asWord(input.unit), asWord(input.size), high(input.size)});
    }
    note(Tag::Measurement,
         {measurement.test, asWord(measurement.isCall), asWord(measurement.work), high(measurement.work)},
         {measurement.name, {reinterpret_cast<const char*>(sizes.data()), std::span(sizes).size_bytes()}});
}

void JournalWriter::condition(const InitialCondition& condition) {
    note(Tag::Condition, {condition.test, condition.value}, {condition.name});
}

void JournalWriter::finished(std::int64_t sinceNanoseconds) {
    note(Tag::Finished, {asWord(sinceNanoseconds), highWord(sinceNanoseconds)});
}

void JournalWriter::timestamp(std::int64_t time) {
    note(Tag::Timestamp, {asWord(time), highWord(time)});
}

void JournalWriter::runStatus(Status status) {
    note(Tag::RunStatus, {asWord(status)});
}

} // namespace waymark
