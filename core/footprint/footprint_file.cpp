#include "core/footprint/footprint_file.h"

#include "core/error.h"
#include "core/footprint/journal_reader.h"
#include "core/footprint/journal_writer.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <cstring>
#include <fstream>
#include <functional>
#include <map>
#include <random>

// The file is the signature, a 32-bit version, and a journal in zstd frames. Each has a checksum, and unpacks to at
// most `frameBytes`.

namespace waymark {
namespace {

constexpr std::string_view signature = "\x89Waymark footprint\n";
constexpr std::uint32_t formatVersion = 1;
constexpr std::size_t frameBytes = std::size_t{1} << 18;
constexpr std::uint64_t maxJournalBytes = std::uint64_t{4} << 30U;

[[noreturn]] void failOn(const std::filesystem::path& path, const std::string& cause) {
    throw Error(path.string() + ": " + cause);
}

std::string systemCause() {
    return std::generic_category().message(errno);
}

std::size_t checkedSize(std::size_t zstdResult) {
    if (ZSTD_isError(zstdResult) != 0) {
        throw Error(ZSTD_getErrorName(zstdResult));
    }
    return zstdResult;
}

void requireWithinLimit(const std::filesystem::path& path, std::uint64_t journalBytes) {
    if (journalBytes > maxJournalBytes) {
        failOn(path, "is past the limit of 4 GiB for an unpacked footprint. Record fewer observations.");
    }
}

/// A file that is being written. It has no name until it is whole, so that a killed process leaves nothing. Only on a
/// file system without such files does it have a name of its own meanwhile.
class Draft {
public:
    explicit Draft(const std::filesystem::path& target)
        : m_target(target), m_name(target.string() + ".part" + std::to_string(std::random_device()())),
          m_unnamed(open((target.parent_path() / ".").c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, DEFFILEMODE)) {}
    Draft(const Draft&) = delete;
    Draft(Draft&&) = delete;
    Draft& operator=(const Draft&) = delete;
    Draft& operator=(Draft&&) = delete;

    ~Draft() {
        close(m_unnamed);
        unlink(m_name.c_str());
    }

    [[nodiscard]] std::string path() const {
        return m_unnamed < 0 ? m_name : "/proc/self/fd/" + std::to_string(m_unnamed);
    }

    [[nodiscard]] bool commit() const {
        const auto linkAs = [this](const std::string& name) {
            return linkat(AT_FDCWD, path().c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
        };
        // A link cannot replace a file.
        return linkAs(m_target) ||
               ((m_unnamed < 0 || linkAs(m_name)) && std::rename(m_name.c_str(), m_target.c_str()) == 0);
    }

private:
    std::string m_target;
    std::string m_name;
    int m_unnamed;
};

class CompressingWriter final : public JournalWriter {
public:
    CompressingWriter(std::ostream& file, std::span<char> buffer)
        : JournalWriter(buffer), m_file(file), m_plain(buffer) {
        // The levels above spend most of their time on floats that they cannot shrink.
        ZSTD_CCtx_setParameter(m_context.get(), ZSTD_c_compressionLevel, -1);
        ZSTD_CCtx_setParameter(m_context.get(), ZSTD_c_checksumFlag, 1);
    }

    void drain() override {
        m_packed.resize(std::max(m_packed.size(), ZSTD_compressBound(used())));
        const std::size_t size =
            checkedSize(ZSTD_compress2(m_context.get(), m_packed.data(), m_packed.size(), m_plain.data(), used()));
        m_file.write(m_packed.data(), static_cast<std::streamsize>(size));
        m_unpackedBytes += used();
    }

    [[nodiscard]] std::uint64_t unpackedBytes() const { return m_unpackedBytes; }

private:
    std::ostream& m_file;
    std::span<char> m_plain;
    std::vector<char> m_packed;
    std::uint64_t m_unpackedBytes = 0;
    std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> m_context{ZSTD_createCCtx(), ZSTD_freeCCtx};
};

class ForwardingWriter final : public JournalWriter {
public:
    ForwardingWriter(JournalReader& reader, std::span<char> buffer)
        : JournalWriter(buffer), m_reader(reader), m_buffer(buffer) {}

    void drain() override { m_reader.read({m_buffer.data(), used()}); }

private:
    JournalReader& m_reader;
    std::span<char> m_buffer;
};

/// Writes a footprint in the order in which it happened.
class Replay {
public:
    Replay(const Footprint& footprint, JournalWriter& writer) : m_footprint(footprint), m_writer(writer) {}

    void run() {
        for (const SourceFile& file : m_footprint.files) {
            m_writer.file(file);
        }
        for (const Site& site : m_footprint.sites) {
            m_writer.site(site);
        }
        for (const Violation& violation : m_footprint.violations) {
            m_writer.violation(violation);
        }
        for (TestId id = 0; id < m_footprint.tests.size(); ++id) {
            m_writer.test(m_footprint.tests[id]);
            m_writer.outcome(id, m_footprint.tests[id].outcome, m_footprint.tests[id].message);
        }
        for (Step step = 0; step < m_footprint.stepCount(); ++step) {
            writeNotesUpTo(step);
            if (!m_footprint.timestamps.empty()) {
                m_writer.timestamp(m_footprint.timestamps[step]);
            }
            m_writer.values(m_footprint.values, m_footprint.observations[step].value + std::size_t{1});
            m_writer.observation(m_footprint.observations[step]);
        }
        writeNotesUpTo(std::numeric_limits<Step>::max());
        m_writer.runStatus(m_footprint.status);
    }

private:
    void writeNotesUpTo(Step step) {
        if (step < m_nextNote) {
            return;
        }
        m_nextNote = std::numeric_limits<Step>::max();
        const auto write = [&](auto& rest, auto stepOf, auto writeOne) {
            for (; !rest.empty() && rest.front().*stepOf <= step; rest = rest.subspan(1)) {
                writeOne(rest.front());
            }
            m_nextNote = rest.empty() ? m_nextNote : std::min(m_nextNote, rest.front().*stepOf);
        };
        write(m_phases, &Phase::begin, [&](const Phase& phase) { m_writer.phase(phase.test); });
        write(m_gaps, &Gap::step, [&](const Gap& gap) { m_writer.gap(gap.test); });
        write(m_output, &Output::step, [&](const Output& out) { m_writer.output(out.test, out.isError, out.text); });
        write(m_failures, &Failure::step, [&](const Failure& failure) { m_writer.failure(failure); });
        write(m_measurements, &Measurement::step, [&](const Measurement& one) { m_writer.measurement(one); });
        write(m_conditions, &InitialCondition::step, [&](const InitialCondition& condition) {
            m_writer.values(m_footprint.values, condition.value + std::size_t{1});
            m_writer.condition(condition);
        });
        write(m_calls, &Call::begin, [&](const Call& call) { enter(call); });
        for (auto open = m_callEnds.begin(); open != m_callEnds.end();) {
            auto& [thread, ends] = *open;
            while (!ends.empty() && ends.back() <= step) {
                leave(thread, ends);
            }
            m_nextNote = ends.empty() ? m_nextNote : std::min(m_nextNote, ends.back());
            open = ends.empty() ? m_callEnds.erase(open) : std::next(open);
        }
    }

    void enter(const Call& call) {
        std::vector<Step>& ends = m_callEnds[call.thread];
        while (ends.size() > call.depth) {
            leave(call.thread, ends);
        }
        switchTo(call.thread);
        m_writer.enter(call.site, call.resumes);
        ends.push_back(call.end);
    }

    void leave(std::uint32_t thread, std::vector<Step>& ends) {
        switchTo(thread);
        m_writer.leave();
        ends.pop_back();
    }

    void switchTo(std::uint32_t thread) {
        if (std::exchange(m_thread, thread) != thread) {
            m_writer.thread(thread);
        }
    }

    const Footprint& m_footprint;
    JournalWriter& m_writer;
    std::span<const Phase> m_phases{m_footprint.phases};
    std::span<const Gap> m_gaps{m_footprint.gaps};
    std::span<const Output> m_output{m_footprint.output};
    std::span<const Failure> m_failures{m_footprint.failures};
    std::span<const Measurement> m_measurements{m_footprint.measurements};
    std::span<const InitialCondition> m_conditions{m_footprint.conditions};
    std::span<const Call> m_calls{m_footprint.calls.begin(), m_footprint.calls.end()};
    std::map<std::uint32_t, std::vector<Step>> m_callEnds;
    std::uint32_t m_thread = 0;
    Step m_nextNote = 0;
};

bool readSignature(std::istream& file) {
    std::string start(signature.size(), '\0');
    return file.read(start.data(), std::ssize(start)) && start == signature;
}

/// Visits the frames from here to the end of the file, but for one that was cut short.
void forEachFrame(std::istream& file, const std::function<void(std::string_view)>& visit) {
    constexpr std::size_t largestFrame = ZSTD_COMPRESSBOUND(frameBytes);
    std::vector<char> buffer(2 * largestFrame);
    for (std::string_view rest;;) {
        if (rest.size() < largestFrame && file) {
            std::memmove(buffer.data(), rest.empty() ? buffer.data() : rest.data(), rest.size());
            file.read(&buffer[rest.size()], static_cast<std::streamsize>(buffer.size() - rest.size()));
            rest = {buffer.data(), rest.size() + file.gcount()};
        }
        const std::size_t size = ZSTD_findFrameCompressedSize(rest.data(), rest.size());
        if (!file && ZSTD_getErrorCode(size) == ZSTD_error_srcSize_wrong) {
            return;
        }
        visit(rest.substr(0, checkedSize(size)));
        rest.remove_prefix(size);
    }
}

/// At most this much is unpacked, whatever the frames' headers claim.
std::uint64_t unpackedBytes(std::istream& file) {
    const std::istream::pos_type start = file.tellg();
    std::uint64_t total = 0;
    forEachFrame(file, [&](std::string_view frame) {
        total += std::min<std::uint64_t>(ZSTD_getFrameContentSize(frame.data(), frame.size()), frameBytes);
    });
    file.clear();
    file.seekg(start);
    return total;
}

void readFrames(std::istream& file, JournalReader& reader) {
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    std::vector<char> plain(frameBytes);
    forEachFrame(file, [&](std::string_view frame) {
        reader.read({plain.data(), checkedSize(ZSTD_decompressDCtx(context.get(), plain.data(), plain.size(),
                                                                   frame.data(), frame.size()))});
    });
}

/// As if the run had hit a limit there, so that nothing counts as absent from the part that is lost.
void markCutShort(Footprint& footprint) {
    std::vector<bool> isWhole(footprint.tests.size());
    TestId last = noTest;
    for (const Phase& phase : footprint.phases) {
        if (phase.test < whileLoading) {
            isWhole[last = phase.test] = true;
        }
    }
    for (TestId id = 0; id < footprint.tests.size(); ++id) {
        if (!isWhole[id] || id == last) {
            footprint.tests[id].outcome = Outcome::NotRun;
        }
    }
    footprint.status = Status::Limit;
    footprint.failures.push_back({footprint.stepCount(), last, Status::Limit, "The footprint's file was cut short"});
}

/// Returns whether the file was complete.
bool readFootprint(const std::filesystem::path& path, Footprint& footprint) {
    std::ifstream file(path, std::ios::binary);
    if (!file) {
        failOn(path, "cannot be read: " + systemCause());
    }
    std::uint32_t version = 0;
    if (!readSignature(file) || !file.read(reinterpret_cast<char*>(&version), sizeof version)) {
        failOn(path, "is not a footprint. Make one with `waymark execute PROGRAM -d FILE`.");
    }
    if (version > formatVersion) {
        failOn(path, "was saved by a newer Waymark, in footprint format " + std::to_string(version) +
                         ". Update Waymark to open it.");
    }
    JournalReader reader(footprint, JournalReader::Source::SavedFile);
    std::uint64_t journalBytes = 0;
    try {
        journalBytes = unpackedBytes(file);
        if (journalBytes <= maxJournalBytes) {
            readFrames(file, reader);
        }
    } catch (const Error& error) {
        failOn(path, std::string("is damaged (") + error.what() + "). Run the program again.");
    }
    requireWithinLimit(path, journalBytes);
    reader.close();
    return reader.isComplete();
}

} // namespace

void saveFootprint(const Footprint& footprint, const std::filesystem::path& path) {
    const Draft draft(path);
    std::ofstream file(draft.path(), std::ios::binary);
    if (!file) {
        failOn(path, "cannot be written: " + systemCause());
    }
    file << signature;
    file.write(reinterpret_cast<const char*>(&formatVersion), sizeof formatVersion);
    std::vector<char> buffer(frameBytes);
    CompressingWriter writer(file, buffer);
    Replay(footprint, writer).run();
    writer.drain();
    requireWithinLimit(path, writer.unpackedBytes());
    file.close();
    if (!file || !draft.commit()) {
        failOn(path, "cannot be written: " + systemCause());
    }
}

Footprint loadFootprint(const std::filesystem::path& path) {
    Footprint footprint;
    if (!readFootprint(path, footprint)) {
        markCutShort(footprint);
    }
    return footprint;
}

Footprint loadWholeFootprint(const std::filesystem::path& path) {
    Footprint footprint;
    if (!readFootprint(path, footprint)) {
        failOn(path, "was cut short. Run the program again.");
    }
    return footprint;
}

void appendFootprint(Footprint& footprint, const Footprint& later) {
    const Status before = footprint.status;
    JournalReader reader(footprint, JournalReader::Source::SavedFile);
    std::vector<char> buffer(frameBytes);
    ForwardingWriter writer(reader, buffer);
    Replay(later, writer).run();
    writer.drain();
    reader.close();
    footprint.status = before == Status::Ok ? later.status : before;
}

bool isFootprintFile(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    return readSignature(file);
}

} // namespace waymark
