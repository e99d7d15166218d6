#include "core/footprint/journal_reader.h"

#include "core/error.h"
#include "core/footprint/journal_format.h"

#include <cstring>

namespace waymark {
namespace {

constexpr std::size_t wordBytes = sizeof(std::uint32_t);

template <typename T>
T readPlain(const char* bytes) {
    T result;
    std::memcpy(&result, bytes, sizeof result);
    return result;
}

void require(bool isSound, const char* otherwise) {
    if (!isSound) {
        throw Error(otherwise);
    }
}

/// The size of the record that starts with these two words.
std::size_t recordBytes(const char* record) {
    const auto first = readPlain<std::uint32_t>(record);
    if (first < journal::valueFlag) {
        return sizeof(Observation);
    }
    if (first < journal::noteFlag) {
        return sizeof(Node) + ((first & ~journal::valueFlag) >> 24U) * wordBytes;
    }
    const auto fieldBytes = readPlain<std::uint32_t>(record + wordBytes);
    require(fieldBytes <= journal::maxNoteBytes, "a record is too long");
    return 2 * wordBytes + (fieldBytes + wordBytes - 1) / wordBytes * wordBytes;
}

std::size_t hashOf(const SourceFile& file) {
    return std::hash<std::string>()(file.path) ^ std::hash<std::string>()(file.text);
}

} // namespace

/// The fields of a note, taken from the front.
class JournalReader::Fields {
public:
    explicit Fields(std::string_view bytes) : m_rest(bytes) {}

    std::uint32_t word() { return readPlain<std::uint32_t>(take(wordBytes).data()); }
    std::int64_t time() { return readPlain<std::int64_t>(take(sizeof(std::int64_t)).data()); }
    std::uint64_t count() { return static_cast<std::uint64_t>(time()); }
    [[nodiscard]] bool atEnd() const { return m_rest.empty(); }
    std::string text() { return std::string(take(word())); }

    template <typename Enum>
    Enum upTo(Enum last) {
        const std::uint32_t number = word();
        require(number <= static_cast<std::uint32_t>(last), "a record has an unknown kind or status");
        return static_cast<Enum>(number);
    }

private:
    std::string_view take(std::size_t size) {
        require(size <= m_rest.size(), "a record is too short");
        return std::exchange(m_rest, m_rest.substr(size)).substr(0, size);
    }

    std::string_view m_rest;
};

JournalReader::JournalReader(Footprint& footprint, Source source)
    : m_footprint(footprint), m_source(source), m_firstValue(static_cast<ValueId>(footprint.values.size())),
      m_firstSite(static_cast<SiteId>(footprint.sites.size())),
      m_firstCall(static_cast<std::uint32_t>(footprint.calls.size())) {
    for (TestId id = 0; id < footprint.tests.size(); ++id) {
        m_testsByName.emplace(footprint.tests[id].name, id);
    }
    for (std::uint32_t index = 0; index < footprint.files.size(); ++index) {
        m_filesByHash.emplace(hashOf(footprint.files[index]), index);
    }
}

void JournalReader::read(std::string_view bytes) {
    while (!m_partial.empty() && !bytes.empty()) {
        const std::size_t whole = m_partial.size() < 2 * wordBytes ? 2 * wordBytes : recordBytes(m_partial.data());
        const std::string_view more = bytes.substr(0, whole - m_partial.size());
        m_partial += more;
        bytes.remove_prefix(more.size());
        m_partial.erase(0, readRecords(m_partial));
    }
    m_partial += bytes.substr(readRecords(bytes));
}

void JournalReader::close() {
    for (auto& [thread, stack] : m_openCalls) {
        for (const std::size_t call : std::exchange(stack, {})) {
            m_footprint.calls[call].end = m_footprint.stepCount();
        }
    }
    if (!m_footprint.timestamps.empty()) {
        m_footprint.timestamps.resize(m_footprint.stepCount(), m_footprint.timestamps.back());
    }
}

std::size_t JournalReader::readRecords(std::string_view bytes) {
    std::size_t done = 0;
    while (bytes.size() - done >= 2 * wordBytes) {
        const char* record = bytes.data() + done;
        const std::size_t size = recordBytes(record);
        if (size > bytes.size() - done) {
            break;
        }
        const auto first = readPlain<std::uint32_t>(record);
        if (first < journal::valueFlag) {
            readObservation(readPlain<Observation>(record));
        } else if (first < journal::noteFlag) {
            auto header = readPlain<Node>(record);
            header.words = static_cast<std::uint8_t>((size - sizeof header) / wordBytes);
            m_footprint.values.adopt(header, record + sizeof header, m_firstValue);
        } else {
            const std::string_view fields(record + 2 * wordBytes, readPlain<std::uint32_t>(record + wordBytes));
            readNote(static_cast<std::uint8_t>(first), Fields(fields));
        }
        done += size;
    }
    return done;
}

void JournalReader::readObservation(Observation observation) {
    require(observation.value < m_footprint.values.size() - m_firstValue, "an observation has no value");
    require(m_footprint.stepCount() < journal::valueFlag, "there are too many observations");
    observation = {site(observation.site), observation.value + m_firstValue};
    const Kind kind = m_footprint.values.traits(observation.value).kind;
    require(kind != Kind::Entry && kind != Kind::Packed, "an observation holds only a part of a value");
    m_footprint.observations.append(observation);
}

void JournalReader::readNote(std::uint8_t tag, Fields fields) {
    const Step step = m_footprint.stepCount();
    switch (static_cast<journal::Tag>(tag)) {
    case journal::Tag::Enter: {
        const auto depth = static_cast<std::uint32_t>(m_stack->size());
        const SiteId heading = site(fields.word());
        const std::uint32_t resumes = fields.word();
        require(resumes == noCall || resumes < m_footprint.calls.size() - m_firstCall,
                "a call resumes one that never began");
        m_footprint.calls.append(
            {heading, step, step, depth, m_thread, resumes == noCall ? noCall : resumes + m_firstCall});
        m_stack->push_back(m_footprint.calls.size() - 1);
        break;
    }
    case journal::Tag::Leave:
        require(!m_stack->empty(), "a call ends that never began");
        m_footprint.calls[m_stack->back()].end = step;
        m_stack->pop_back();
        break;
    case journal::Tag::Thread:
        m_thread = fields.word();
        m_stack = &m_openCalls[m_thread];
        break;
    case journal::Tag::File: {
        SourceFile file{fields.text(), fields.text()};
        const std::size_t hash = hashOf(file);
        auto known = m_filesByHash.find(hash);
        if (known == m_filesByHash.end() || m_footprint.files[known->second] != file) {
            known = m_filesByHash.emplace(hash, m_footprint.files.size());
            m_footprint.files.push_back(std::move(file));
        }
        m_files.push_back(known->second);
        break;
    }
    case journal::Tag::Site: readSite(fields); break;
    case journal::Tag::Test: {
        TestResult result{fields.text(), fields.text()};
        const auto [known, isNew] = m_testsByName.emplace(result.name, m_footprint.tests.size());
        if (isNew) {
            m_footprint.tests.push_back(std::move(result));
        }
        m_tests.push_back(known->second);
        break;
    }
    case journal::Tag::Phase: m_footprint.phases.push_back({step, test(fields.word())}); break;
    case journal::Tag::Outcome: {
        const TestId id = test(fields.word());
        require(id < whileLoading, "an outcome belongs to no test");
        m_footprint.tests[id].outcome = fields.upTo(Outcome::Skipped);
        m_footprint.tests[id].message = fields.text();
        break;
    }
    case journal::Tag::Gap: m_footprint.gaps.push_back({step, test(fields.word())}); break;
    case journal::Tag::Output: readOutput(fields); break;
    case journal::Tag::Failure:
        m_footprint.failures.push_back(
            {.step = step, .test = test(fields.word()), .status = fields.upTo(Status::Limit), .line = fields.word()});
        m_footprint.failures.back().message = fields.text();
        m_footprint.failures.back().traceback = fields.text();
        m_footprint.failures.back().file = fields.text();
        break;
    case journal::Tag::Measurement: readMeasurement(fields); break;
    case journal::Tag::Condition: readCondition(fields); break;
    case journal::Tag::Finished: m_finishedSince = fields.time(); break;
    default: readSavedNote(tag, fields);
    }
}

void JournalReader::readSite(Fields fields) {
    Site site{
        fields.upTo(ObservationKind::Pass), fields.word(), fields.word(), fields.word(), fields.word(), fields.word()};
    site.loopLine = fields.word();
    site.loopEndLine = fields.word();
    const bool hasOwner = fields.word() != 0;
    site.function = fields.text();
    site.variable = fields.text();
    site.owner = hasOwner ? std::optional(fields.text()) : std::nullopt;
    require(site.line == 0 || site.file < m_files.size(), "a site has no file");
    site.file = site.line == 0 ? 0 : m_files[site.file];
    m_footprint.sites.push_back(std::move(site));
}

void JournalReader::readMeasurement(Fields fields) {
    Measurement measurement{.step = m_footprint.stepCount(), .test = test(fields.word()), .isCall = fields.word() != 0};
    measurement.work = fields.count();
    measurement.name = fields.text();
    const std::string sizes = fields.text();
    for (Fields rest(sizes); !rest.atEnd();) {
        constexpr std::size_t maxSizes = 256;
        require(measurement.sizes.size() < maxSizes, "a measurement has too many sizes");
        measurement.sizes.push_back({rest.upTo(InputSize::Unit::Number), rest.count()});
    }
    m_footprint.measurements.push_back(std::move(measurement));
}

void JournalReader::readCondition(Fields fields) {
    const TestId owner = test(fields.word());
    const ValueId value = fields.word();
    require(value < m_footprint.values.size() - m_firstValue, "an initial condition has no value");
    m_footprint.conditions.push_back({m_footprint.stepCount(), owner, fields.text(), value + m_firstValue});
}

void JournalReader::readOutput(Fields fields) {
    Output output{m_footprint.stepCount(), test(fields.word()), fields.word() != 0, fields.text()};
    // print() writes each argument, separator and line end on its own.
    Output* last = m_source == Source::Process && !m_footprint.output.empty() ? &m_footprint.output.back() : nullptr;
    if (last != nullptr && last->step == output.step && last->test == output.test && last->isError == output.isError &&
        !last->text.ends_with('\n')) {
        last->text += output.text;
    } else {
        m_footprint.output.push_back(std::move(output));
    }
}

void JournalReader::readSavedNote(std::uint8_t tag, Fields fields) {
    const auto is = [&](journal::Tag known) { return m_source == Source::SavedFile && journal::Tag{tag} == known; };
    if (is(journal::Tag::RunStatus)) {
        m_footprint.status = fields.upTo(Status::Limit);
        m_isComplete = true;
        return;
    }
    if (is(journal::Tag::Violation)) {
        Violation& violation = m_footprint.violations.emplace_back();
        violation.line = fields.word();
        violation.path = fields.text();
        violation.element = fields.text();
        violation.message = fields.text();
        return;
    }
    require(is(journal::Tag::Timestamp), "a record is of an unknown kind");
    const std::int64_t time = fields.time();
    std::vector<std::int64_t>& times = m_footprint.timestamps;
    require(times.size() == m_footprint.stepCount() && (times.empty() || times.back() <= time),
            "timestamps are out of order");
    times.push_back(time);
}

SiteId JournalReader::site(std::uint32_t local) const {
    require(local < m_footprint.sites.size() - m_firstSite, "a record has no site");
    return local + m_firstSite;
}

TestId JournalReader::test(std::uint32_t local) const {
    if (local >= whileLoading) {
        return local;
    }
    require(local < m_tests.size(), "a record belongs to an unknown test");
    return m_tests[local];
}

} // namespace waymark
