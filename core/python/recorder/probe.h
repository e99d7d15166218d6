#pragma once

#include "core/footprint/footprint.h"
#include "core/python/snapshot/python_api.h"

#include <array>

namespace waymark::python {

struct Callee;

/// What a probe does with the `value` in `probe[value]`, which gives the value back unless noted.
/// The order is that of Role in probes.py.
enum class Role : std::uint8_t {
    Computed,
    Compared,        ///< Computed, unless it is a truth value.
    Result,          ///< Of a call, which may have changed what the `related` probes saw.
    DiscardedResult, ///< The same, but None is not observed.
    Read,
    ReadDict, ///< Of `o.__dict__`, through which `o` can change.
    Shown,    ///< A name that stands as a statement.
    Used,     ///< A variable that is used whole, and may have changed through an alias.
    Assigned,
    AssignedInCondition, ///< Gives True.
    Augmented,           ///< After `x += y` and its like.
    Summed,              ///< After `x = x + y`.
    Parameter,
    Enter, ///< A function's heading. `related` has a probe for each of its variables.
    Return,
    LambdaReturn,
    Yield,
    Resume,
    Leave,
    Pass,
    Import,
    Wrapped, ///< Takes the name of a function that is about to be called through the student's own decorator.
    // These give a cursor. `related` has a probe for each object on the path, starting with the value.
    Store,
    Update, ///< `a[i] += y`
    Call,
    Lookup, ///< Stands for its own path, and gives a cursor only where reading can change the container.
    // These only count work.
    Searched, ///< The container of `in`.
    Iterated, ///< What is unpacked, or added in place.
    LeftOfEquality,
    RightOfEquality,
};

/// What a variable, or a path such as `self.items`, held when it was last looked at.
struct Slot {
    PyObject* address = nullptr; ///< Of an object that may change. It may be dead by now.
    ValueId value = noValue;
    std::uint32_t changes = 0; ///< Snapshotter::changes() then. For a str, its length.
};

/// One instrumented place in a student's file. The instrumenter puts it among the constants of the code.
struct Probe {
    enum Flag : std::uint8_t {
        InOwnFrame = 1,   ///< Not in a comprehension or class body inside `heading`.
        Resumable = 2,    ///< The heading of a generator or coroutine.
        Module = 4,       ///< The heading of a file.
        MayAppend = 8,    ///< A str that comes here starts with the one in the slot.
        ExposesDict = 16, ///< A path that goes through `__dict__`.
        Copies = 32,      ///< Of arithmetic, a slice or a `del`, which takes work by what it copies or moves.
    };
    static constexpr SiteId undeclared = std::numeric_limits<SiteId>::max();

    Role role = Role::Computed;
    std::uint8_t flags = 0;
    /// The objects at the start of a stored path that a later target of the same statement reports, so that a swap is
    /// one change.
    std::uint32_t quietObjects = 0;
    Probe* heading = nullptr;
    /// An index into the frame's slots. For a heading, their count.
    std::optional<std::uint32_t> frameSlot;
    Slot* sharedSlot = nullptr; ///< For a variable that belongs to no frame of this function.
    /// By ObservationKind. A site enters the journal when it is first needed.
    std::array<SiteId, static_cast<std::size_t>(ObservationKind::Pass) + 1> sites{};
    std::vector<Probe*> related;
    std::vector<Probe*> arguments; ///< Of a call, by position: null unless it is a variable or path.
    const Callee* recentCallee = nullptr;
    ValueId ownName = noValue;         ///< Of a heading.
    std::vector<SiteId> variableSites; ///< Where a function ends: for changes to `heading->related`.
    Site place;

    [[nodiscard]] bool has(Flag flag) const { return (flags & flag) != 0; }
};

/// The Python objects for a file's probes, from the lists that probes.py makes. They live as long as the process.
/// Null with a Python exception set on failure.
PyObject* makeProbes(std::uint32_t file, PyObject* descriptions, std::size_t sharedSlots);

} // namespace waymark::python
