#pragma once

#include "core/footprint/footprint.h"

#include <map>

namespace waymark {

/// Adds one journal, which may be hostile or end anywhere, to a footprint. A run that was restarted has several
/// journals: use a new reader for each. Files and tests that the footprint already has are not added again.
class JournalReader {
public:
    /// A traced process may not speak for its host: only a saved journal holds the run's status and timestamps.
    enum class Source : std::uint8_t { Process, SavedFile };

    explicit JournalReader(Footprint& footprint, Source source = Source::Process);

    /// Takes the next bytes. Throws Error if they make no sense, and leaves the footprint sound.
    void read(std::string_view bytes);
    /// Ends the calls that are still open. Call it once, also after read() has thrown.
    void close();

    /// What the last Finished record said, if there was one: when the traced program began, on the steady clock and
    /// moved forward by the time that libraries took to import.
    [[nodiscard]] std::optional<std::int64_t> finishedSinceNanoseconds() const { return m_finishedSince; }
    /// Whether a saved journal was read to its last record.
    [[nodiscard]] bool isComplete() const { return m_isComplete; }

private:
    class Fields;

    std::size_t readRecords(std::string_view bytes);
    void readObservation(Observation observation);
    void readNote(std::uint8_t tag, Fields fields);
    void readSite(Fields fields);
    void readMeasurement(Fields fields);
    void readCondition(Fields fields);
    void readOutput(Fields fields);
    void readSavedNote(std::uint8_t tag, Fields fields);
    [[nodiscard]] SiteId site(std::uint32_t local) const;
    [[nodiscard]] TestId test(std::uint32_t local) const;

    Footprint& m_footprint;
    Source m_source;
    bool m_isComplete = false;
    ValueId m_firstValue;
    SiteId m_firstSite;
    std::uint32_t m_firstCall;
    std::vector<std::uint32_t> m_files;
    std::vector<TestId> m_tests;
    std::map<std::string, TestId> m_testsByName;
    std::multimap<std::size_t, std::uint32_t> m_filesByHash;
    std::map<std::uint32_t, std::vector<std::size_t>> m_openCalls;
    std::uint32_t m_thread = 0;
    std::vector<std::size_t>* m_stack = &m_openCalls[0];
    std::optional<std::int64_t> m_finishedSince;
    std::string m_partial;
};

} // namespace waymark
