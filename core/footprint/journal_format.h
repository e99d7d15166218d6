#pragma once

#include <bit>
#include <cstdint>

/// A journal is a footprint as a stream of records, in the order in which things happened, so that any beginning of
/// it is a footprint too. Records are made of little-endian 32-bit words, and the top byte of the first tells which:
///
///  - below 0x80, an observation: its site, then its value;
///  - 0xFF, a note: the Tag is in the low byte, the next word counts the bytes of fields, and padding fills the last
///  word;
///  - anything else, a value: a Node, with the top bit of `words` set.
///
/// Values, sites, calls, files and tests are numbered from 0 as they appear. A field is a word, or text as its length
/// and bytes. Readers ignore fields past those that they know, so notes can grow.
namespace waymark::journal {

static_assert(std::endian::native == std::endian::little);

inline constexpr std::uint32_t valueFlag = 0x8000'0000;
inline constexpr std::uint32_t noteFlag = 0xFF00'0000;
inline constexpr std::uint32_t maxNoteBytes = 32U << 20U;

enum class Tag : std::uint8_t {
    Enter,       ///< site, and the number of the call that it resumes or noCall
    Leave,       ///< (ends the innermost call of the current thread)
    Thread,      ///< number; the calls that follow are this thread's
    File,        ///< path, text
    Site,        ///< kind, file, line, column, endLine, endColumn, loopLine, loopEndLine, hasOwner, function,
                 ///< variable, owner
    Test,        ///< name, file
    Phase,       ///< test
    Outcome,     ///< test, outcome, message
    Gap,         ///< test
    Output,      ///< test, isError, text
    Failure,     ///< test, status, line, message, traceback, file
    Finished,    ///< the low and high word of a time
    Timestamp,   ///< the low and high word of the time of the next observation
    RunStatus,   ///< status; the last record of a saved footprint
    Measurement, ///< test, isCall, the low and high word of the work, name, and as a text three words for each size:
                 ///< its unit, low and high word
    Condition,   ///< test, value, name
    Violation,   ///< line, path, element, message; only in a saved footprint
};

} // namespace waymark::journal
