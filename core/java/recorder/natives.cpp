// The native methods of waymark.recorder.Journal. Java calls them one at a time, under the recorder's lock.

#include "core/footprint/journal_stream.h"
#include "core/footprint/worst_cases.h"
#include "core/value/change_detector.h"

#include <jni.h>

#include <vector>

namespace waymark::java {
namespace {

/// The journal belongs to the process.
struct Recording {
    static constexpr int pipeDescriptor = 3;
    static constexpr int ringDescriptor = 4;

    JournalStream journal{pipeDescriptor, ringDescriptor};
    ValueStore store;
    ChangeDetector changes{store};
    WorstCases worstCases;
    jint siteCount = 0;
    std::vector<jint> ids;
    std::vector<jchar> units;
};

Recording& recording() {
    static auto* const only = new Recording; // Never deleted: threads may use it until the process is gone.
    return *only;
}

constexpr std::uint32_t word(jint number) {
    return static_cast<std::uint32_t>(number);
}

/// As UTF-8 in which a lone surrogate is a character, since a `char` may be one. JNI's own UTF-8 is another.
std::string utf8(JNIEnv* env, jstring text) {
    std::vector<jchar>& units = recording().units;
    units.resize(word(env->GetStringLength(text)));
    env->GetStringRegion(text, 0, static_cast<jsize>(units.size()), units.data());
    std::string bytes;
    for (std::size_t index = 0; index < units.size(); ++index) {
        std::uint32_t code = units[index];
        if ((code & 0xFC00U) == 0xD800U && index + 1 < units.size() && (units[index + 1] & 0xFC00U) == 0xDC00U) {
            code = 0x10000U + ((code & 0x3FFU) << 10U) + (units[++index] & 0x3FFU);
        }
        const unsigned followers = unsigned{code >= 0x80U} + unsigned{code >= 0x800U} + unsigned{code >= 0x10000U};
        bytes += static_cast<char>((followers == 0 ? 0U : 0xFF80U >> followers) | code >> (6 * followers));
        for (unsigned left = followers; left > 0; --left) {
            bytes += static_cast<char>(0x80U | (code >> (6 * (left - 1)) & 0x3FU));
        }
    }
    return bytes;
}

std::span<const ValueId> idsIn(JNIEnv* env, jintArray array, jint count) {
    std::vector<jint>& ids = recording().ids;
    ids.resize(word(count));
    env->GetIntArrayRegion(array, 0, count, ids.data());
    return {reinterpret_cast<const ValueId*>(ids.data()), ids.size()};
}

/// No C++ exception may unwind through the JVM, and each of the store's is about its size.
template <typename Work>
jint guarded(JNIEnv* env, Work work) noexcept {
    try {
        return static_cast<jint>(work(recording()));
    } catch (const std::exception& error) {
        env->ThrowNew(env->FindClass("java/lang/OutOfMemoryError"), error.what());
        return 0;
    }
}

template <typename Work>
jint stored(JNIEnv* env, Work work) noexcept {
    return guarded(env, [&](Recording& self) { return work(self.store); });
}

template <typename Work>
void written(JNIEnv* env, Work work) noexcept {
    guarded(env, [&](Recording& self) {
        work(self.journal);
        self.journal.commit();
        return 0;
    });
}

template <typename Result, typename... Arguments>
JNINativeMethod native(const char* name, const char* signature, Result (*function)(JNIEnv*, jclass, Arguments...)) {
    // JNI only reads the texts.
    return {const_cast<char*>(name), const_cast<char*>(signature), reinterpret_cast<void*>(function)}; // NOLINT
}

std::vector<JNINativeMethod> valueMethods() {
    return {
        native(
            "name", "(Ljava/lang/String;)I",
            +[](JNIEnv* env, jclass, jstring text) {
                return stored(env, [&](ValueStore& store) { return store.name(utf8(env, text)); });
            }),
        native(
            "none", "(I)I",
            +[](JNIEnv* env, jclass, jint type) {
                return stored(env, [&](ValueStore& store) { return store.none(word(type)); });
            }),
        native(
            "truth", "(IZ)I",
            +[](JNIEnv* env, jclass, jint type, jboolean value) {
                return stored(env, [&](ValueStore& store) { return store.boolean(word(type), value != 0); });
            }),
        native(
            "integer", "(IJ)I",
            +[](JNIEnv* env, jclass, jint type, jlong value) {
                return stored(env, [&](ValueStore& store) { return store.integer(word(type), value); });
            }),
        native(
            "real", "(IDZ)I",
            +[](JNIEnv* env, jclass, jint type, jdouble value, jboolean isSingle) {
                return stored(env, [&](ValueStore& store) { return store.real(word(type), value, isSingle != 0); });
            }),
        native(
            "opaque", "(I)I",
            +[](JNIEnv* env, jclass, jint type) {
                return stored(env, [&](ValueStore& store) { return store.opaque(word(type)); });
            }),
        native(
            "cycle", "(I)I",
            +[](JNIEnv* env, jclass, jint number) {
                return stored(env, [&](ValueStore& store) { return store.cycle(word(number)); });
            }),
        native(
            "text", "(IILjava/lang/String;)I",
            +[](JNIEnv* env, jclass, jint kind, jint type, jstring text) {
                return stored(env, [&](ValueStore& store) {
                    return store.fromBytes(static_cast<Kind>(kind), word(type), utf8(env, text));
                });
            }),
        native(
            "extended", "(ILjava/lang/String;)I",
            +[](JNIEnv* env, jclass, jint text, jstring more) {
                return stored(env, [&](ValueStore& store) {
                    return store.spliced(word(text), store.node(word(text)).size, 0, utf8(env, more));
                });
            }),
        native(
            "entry", "(II)I",
            +[](JNIEnv* env, jclass, jint key, jint value) {
                return stored(env, [&](ValueStore& store) { return store.entry(word(key), word(value)); });
            }),
        native(
            "container", "(II[II)I",
            +[](JNIEnv* env, jclass, jint kind, jint type, jintArray ids, jint count) {
                return stored(env, [&](ValueStore& store) {
                    return store.fromValues(static_cast<Kind>(kind), word(type), idsIn(env, ids, count));
                });
            }),
        native(
            "spliced", "(III[II)I",
            +[](JNIEnv* env, jclass, jint old, jint at, jint removed, jintArray ids, jint count) {
                return stored(env, [&](ValueStore& store) {
                    return store.spliced(word(old), word(at), word(removed), idsIn(env, ids, count));
                });
            }),
        native(
            "isCyclic", "(I)Z",
            +[](JNIEnv*, jclass, jint value) {
                return static_cast<jboolean>(recording().store.node(word(value)).cyclic != 0);
            }),
        native(
            "compare", "(III)I",
            +[](JNIEnv* env, jclass, jint watcher, jint before, jint after) {
                return guarded(env, [&](Recording& self) {
                    const auto [hasChanged, effort] = self.changes.compare(word(watcher), word(before), word(after));
                    return hasChanged ? ~effort : effort;
                });
            }),
        native(
            "storedBytes", "()J", +[](JNIEnv*, jclass) { return static_cast<jlong>(recording().store.byteSize()); }),
    };
}

jint declareSite(JNIEnv* env, jclass /*journal*/, jintArray numbers, jstring function, jstring variable,
                 jboolean isGlobal) {
    return guarded(env, [&](Recording& self) {
        const std::span<const std::uint32_t> place = idsIn(env, numbers, env->GetArrayLength(numbers));
        self.journal.site({.kind = static_cast<ObservationKind>(place[0]),
                           .file = place[1],
                           .line = place[2],
                           .column = place[3],
                           .endLine = place[2],
                           .endColumn = place[4],
                           .function = utf8(env, function),
                           .variable = utf8(env, variable),
                           .loopLine = place[5],
                           .loopEndLine = place[6],
                           .owner = isGlobal != 0 ? std::optional<std::string>("") : std::nullopt});
        return self.siteCount++;
    });
}

void writeOutput(JNIEnv* env, jclass /*journal*/, jint test, jboolean isError, jbyteArray bytes, jint start,
                 jint count) {
    written(env, [&](JournalStream& journal) {
        std::string text(word(count), '\0');
        env->GetByteArrayRegion(bytes, start, count, reinterpret_cast<jbyte*>(text.data()));
        journal.output(word(test), isError != 0, text);
    });
}

void writeFailure(JNIEnv* env, jclass /*journal*/, jint test, jint status, jstring message, jstring trace, jstring file,
                  jint line) {
    written(env, [&](JournalStream& journal) {
        journal.failure({0, word(test), static_cast<Status>(status), utf8(env, message), utf8(env, trace),
                         utf8(env, file), word(line)});
    });
}

void writeMeasurement(JNIEnv* env, jclass /*journal*/, jint test, jint heading, jstring function, jlong work,
                      jlongArray sizes, jint count) {
    written(env, [&](JournalStream& journal) {
        std::vector<jlong> numbers(word(count));
        env->GetLongArrayRegion(sizes, 0, count, numbers.data());
        Measurement measurement{.test = word(test), .isCall = true, .work = static_cast<std::uint64_t>(work)};
        for (std::size_t index = 0; index + 1 < numbers.size(); index += 2) {
            measurement.sizes.push_back(
                {static_cast<InputSize::Unit>(numbers[index]), static_cast<std::uint64_t>(numbers[index + 1])});
        }
        if (recording().worstCases.admits(word(heading), measurement.sizes, measurement.work)) {
            measurement.name = utf8(env, function);
            journal.measurement(measurement);
        }
    });
}

std::vector<JNINativeMethod> journalMethods() {
    return {
        native("measurement", "(IILjava/lang/String;J[JI)V", writeMeasurement),
        native("site", "([ILjava/lang/String;Ljava/lang/String;Z)I", declareSite),
        native("output", "(IZ[BII)V", writeOutput),
        native("failure", "(IILjava/lang/String;Ljava/lang/String;Ljava/lang/String;I)V", writeFailure),
        native(
            "observation", "(II)V",
            +[](JNIEnv* env, jclass, jint site, jint value) {
                written(env, [&](JournalStream& journal) {
                    journal.values(recording().store, recording().store.size());
                    journal.observation({word(site), word(value)});
                });
            }),
        native(
            "enter", "(I)V",
            +[](JNIEnv* env, jclass, jint site) {
                written(env, [&](JournalStream& journal) { journal.enter(word(site), noCall); });
            }),
        native(
            "leave", "()V",
            +[](JNIEnv* env, jclass) { written(env, [](JournalStream& journal) { journal.leave(); }); }),
        native(
            "thread", "(I)V",
            +[](JNIEnv* env, jclass, jint number) {
                written(env, [&](JournalStream& journal) { journal.thread(word(number)); });
            }),
        native(
            "file", "(Ljava/lang/String;Ljava/lang/String;)V",
            +[](JNIEnv* env, jclass, jstring path, jstring text) {
                written(env, [&](JournalStream& journal) { journal.file({utf8(env, path), utf8(env, text)}); });
            }),
        native(
            "test", "(Ljava/lang/String;Ljava/lang/String;)V",
            +[](JNIEnv* env, jclass, jstring name, jstring file) {
                written(env, [&](JournalStream& journal) { journal.test({utf8(env, name), utf8(env, file)}); });
            }),
        native(
            "phase", "(I)V",
            +[](JNIEnv* env, jclass, jint test) {
                written(env, [&](JournalStream& journal) {
                    recording().worstCases.clear();
                    recording().changes.clear();
                    journal.phase(word(test));
                    journal.flush();
                });
            }),
        native(
            "outcome", "(IILjava/lang/String;)V",
            +[](JNIEnv* env, jclass, jint test, jint outcome, jstring message) {
                written(env, [&](JournalStream& journal) {
                    journal.outcome(word(test), static_cast<Outcome>(outcome), utf8(env, message));
                    journal.flush();
                });
            }),
        native(
            "gap", "(I)V",
            +[](JNIEnv* env, jclass, jint test) {
                written(env, [&](JournalStream& journal) { journal.gap(word(test)); });
            }),
    };
}

/// JNI reaches into the JDK's classes without the options that would open them to the student's code too.
std::vector<JNINativeMethod> accessMethods() {
    return {
        native(
            "field", "(Ljava/lang/Object;Ljava/lang/reflect/Field;)Ljava/lang/Object;",
            +[](JNIEnv* env, jclass, jobject object, jobject field) {
                return env->GetObjectField(object, env->FromReflectedField(field));
            }),
        native(
            "toArrayAs", "(Ljava/lang/Class;Ljava/lang/Object;)[Ljava/lang/Object;",
            +[](JNIEnv* env, jclass, jclass base, jobject collection) {
                return env->CallNonvirtualObjectMethodA(
                    collection, base, env->GetMethodID(base, "toArray", "()[Ljava/lang/Object;"), nullptr);
            }),
        native(
            "forEachAs", "(Ljava/lang/Class;Ljava/lang/Object;Ljava/util/function/BiConsumer;)V",
            +[](JNIEnv* env, jclass, jclass base, jobject map, jobject action) {
                const jvalue argument{.l = action};
                env->CallNonvirtualVoidMethodA(
                    map, base, env->GetMethodID(base, "forEach", "(Ljava/util/function/BiConsumer;)V"), &argument);
            }),
    };
}

} // namespace
} // namespace waymark::java

extern "C" JNIEXPORT jint JNI_OnLoad(JavaVM* machine, void* /*reserved*/) { // NOLINT(readability-identifier-naming)
    using namespace waymark::java;
    JNIEnv* env = nullptr;
    if (machine->GetEnv(reinterpret_cast<void**>(&env), JNI_VERSION_10) != JNI_OK) {
        return JNI_ERR;
    }
    jclass journal = env->FindClass("waymark/recorder/Journal");
    for (const std::vector<JNINativeMethod>& methods : {valueMethods(), journalMethods(), accessMethods()}) {
        if (env->RegisterNatives(journal, methods.data(), static_cast<jint>(methods.size())) != JNI_OK) {
            return JNI_ERR;
        }
    }
    return JNI_VERSION_10;
}
