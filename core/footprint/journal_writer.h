#pragma once

#include "core/footprint/footprint.h"
#include "core/footprint/journal_format.h"

#include <array>
#include <cstring>

namespace waymark {

/// Encodes a journal into a buffer. Whoever derives from it decides where a full buffer goes.
class JournalWriter {
public:
    JournalWriter(const JournalWriter&) = delete;
    JournalWriter& operator=(const JournalWriter&) = delete;
    virtual ~JournalWriter() = default;

    /// Writes the store's values below `end` that are not written yet. It must always be the same store.
    void values(const ValueStore& store, std::size_t end) {
        if (m_valuesWritten < end) {
            writeValues(store, end);
        }
    }
    void observation(Observation observation) { put(observation); }
    void enter(SiteId site, std::uint32_t resumes) {
        put(std::array{noteWord(journal::Tag::Enter), std::uint32_t{sizeof site + sizeof resumes}, site, resumes});
    }
    void leave() { put(std::array{noteWord(journal::Tag::Leave), 0U}); }
    void thread(std::uint32_t number);
    void file(const SourceFile& file);
    void site(const Site& site);
    void test(const TestResult& test);
    void phase(TestId test);
    void outcome(TestId test, Outcome outcome, std::string_view message);
    void gap(TestId test);
    void output(TestId test, bool isError, std::string_view text);
    void failure(const Failure& failure);
    void violation(const Violation& violation);
    void measurement(const Measurement& measurement);
    /// Its value must have been written.
    void condition(const InitialCondition& condition);
    void finished(std::int64_t sinceNanoseconds);
    void timestamp(std::int64_t time);
    void runStatus(Status status);

protected:
    explicit JournalWriter(std::span<char> buffer) : m_buffer(buffer) {}

    /// The buffer is full, and is about to be filled again from its start.
    virtual void drain() = 0;
    [[nodiscard]] std::size_t used() const { return m_used; }

private:
    static constexpr std::uint32_t noteWord(journal::Tag tag) {
        return journal::noteFlag | static_cast<std::uint32_t>(tag);
    }

    template <typename T>
    void put(const T& record) {
        if (m_used + sizeof record < m_buffer.size()) {
            std::memcpy(&m_buffer[m_used], &record, sizeof record);
            m_used += sizeof record;
        } else {
            putBytes(&record, sizeof record);
        }
    }
    void putBytes(const void* data, std::size_t size);
    void writeValues(const ValueStore& store, std::size_t end);
    void note(journal::Tag tag, std::initializer_list<std::uint32_t> words,
              std::initializer_list<std::string_view> texts = {});

    std::span<char> m_buffer;
    std::size_t m_used = 0;
    std::size_t m_valuesWritten = 0;
};

} // namespace waymark
