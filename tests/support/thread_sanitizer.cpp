// Lets ThreadSanitizer work beside a Qt that was built without it. The preset `thread` links this into every program.

#include <sys/types.h>

#include <linux/sched.h>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the sanitizer's names.
extern "C" {
#pragma GCC visibility push(default)

int __interceptor_clone(int (*start)(void*), void* stack, int flags, void* argument, pid_t* parent, void* storage,
                        pid_t* child);

/// QProcess lets its child share this process's memory. The sanitizer takes that for a fork, and ruins its own state.
int clone(int (*start)(void*), void* stack, int flags, void* argument, pid_t* parent, void* storage, pid_t* child) {
    return __interceptor_clone(start, stack, flags & ~CLONE_VM, argument, parent, storage, child);
}

/// It sees what Qt and GLib allocate and free, and none of the locks under which they do.
const char* __tsan_default_suppressions() {
    return "called_from_lib:libQt6Core.so.6\ncalled_from_lib:libQt6Gui.so.6\ncalled_from_lib:libQt6Test.so.6\n"
           "called_from_lib:libglib-2.0.so.0\n";
}

#pragma GCC visibility pop
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
