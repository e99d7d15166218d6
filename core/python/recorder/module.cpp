#include "core/python/recorder/recorder.h"

#include <unistd.h>

// The functions of waymark_runtime._recorder, which _recorder.pyi describes.

namespace waymark::python {
namespace {

/// For the format `O&`. Lone surrogates are spelled as escapes.
int toText(PyObject* object, void* text) {
    const Ref encoded(PyUnicode_AsEncodedString(object, "utf-8", "backslashreplace"));
    if (encoded) {
        *static_cast<std::string*>(text) = bytesOf(encoded.get());
    }
    return encoded ? 1 : 0;
}

template <typename Work>
PyObject* inTurn(Work work) {
    Recorder::run(work);
    return Py_NewRef(Py_None);
}

/// A note needs no turn, since no record is ever half written while Python runs. So a finaliser can print.
template <typename Write>
PyObject* writeNote(Write write) {
    if (Recorder* recorder = Recorder::current) {
        write(recorder->journal(), recorder->phase());
        recorder->journal().commit();
    }
    return Py_NewRef(Py_None);
}

PyObject* start(PyObject* /*module*/, PyObject* arguments) {
    int pipe = 0;
    int ring = 0;
    if (PyArg_ParseTuple(arguments, "ii", &pipe, &ring) == 0) {
        return nullptr;
    }
    try {
        Recorder::start(pipe, ring);
    } catch (const std::exception& error) {
        PyErr_SetString(PyExc_RuntimeError, error.what());
        return nullptr;
    }
    return Py_NewRef(Py_None);
}

/// Files and tests are both two texts, numbered as they come.
template <typename Note, void (JournalWriter::*write)(const Note&)>
PyObject* declare(PyObject* /*module*/, PyObject* arguments) {
    static std::size_t count = 0;
    std::string first;
    std::string second;
    if (PyArg_ParseTuple(arguments, "O&O&", toText, &first, toText, &second) == 0) {
        return nullptr;
    }
    const Ref none(writeNote([&](JournalStream& journal, TestId) { (journal.*write)({first, second}); }));
    return PyLong_FromSize_t(count++);
}

PyObject* probes(PyObject* /*module*/, PyObject* arguments) {
    std::uint32_t file = 0;
    PyObject* descriptions = nullptr;
    std::uint32_t sharedSlots = 0;
    if (PyArg_ParseTuple(arguments, "IO!I", &file, &PyList_Type, &descriptions, &sharedSlots) == 0) {
        return nullptr;
    }
    try {
        return makeProbes(file, descriptions, sharedSlots);
    } catch (const std::bad_alloc&) {
        return PyErr_NoMemory();
    }
}

PyObject* beginPhase(PyObject* /*module*/, PyObject* arguments) {
    TestId test = 0;
    unsigned long long budget = 0;
    double seconds = 0;
    if (PyArg_ParseTuple(arguments, "IKd", &test, &budget, &seconds) == 0) {
        return nullptr;
    }
    return inTurn(
        [&](Recorder& recorder) { recorder.beginPhase(test, budget, std::chrono::duration<double>(seconds)); });
}

template <bool isLoading>
PyObject* setLoading(PyObject* /*module*/, PyObject* /*none*/) {
    return inTurn([](Recorder& recorder) { recorder.setLoading(isLoading); });
}

PyObject* setPaused(PyObject* /*module*/, PyObject* isPaused) {
    bool wasPaused = false;
    Recorder::run([&](Recorder& recorder) { wasPaused = recorder.setPaused(isPaused == Py_True); });
    return PyBool_FromLong(wasPaused ? 1 : 0);
}

PyObject* distrustPauses(PyObject* /*module*/, PyObject* /*none*/) {
    return inTurn([](Recorder& recorder) { recorder.distrustPauses(); });
}

PyObject* stopHoldingInstances(PyObject* /*module*/, PyObject* /*none*/) {
    return inTurn([](Recorder& recorder) { recorder.snapshotter().stopHoldingInstances(); });
}

PyObject* endTest(PyObject* /*module*/, PyObject* arguments) {
    TestId test = 0;
    Outcome outcome{};
    std::string message;
    if (PyArg_ParseTuple(arguments, "IbO&", &test, &outcome, toText, &message) == 0) {
        return nullptr;
    }
    return writeNote([&](JournalStream& journal, TestId) {
        journal.outcome(test, outcome, message);
        journal.flush();
    });
}

PyObject* output(PyObject* /*module*/, PyObject* arguments) {
    int isError = 0;
    Py_buffer data{};
    if (PyArg_ParseTuple(arguments, "py*", &isError, &data) == 0) {
        return nullptr;
    }
    const std::unique_ptr<Py_buffer, decltype(&PyBuffer_Release)> release(&data, PyBuffer_Release);
    const std::string_view text(static_cast<const char*>(data.buf), data.len);
    if (Recorder::current == nullptr &&
        write(isError != 0 ? STDERR_FILENO : STDOUT_FILENO, text.data(), text.size()) < 0) {
        return PyErr_SetFromErrno(PyExc_OSError);
    }
    return writeNote([&](JournalStream& journal, TestId test) { journal.output(test, isError != 0, text); });
}

PyObject* failure(PyObject* /*module*/, PyObject* arguments) {
    Failure failure;
    if (PyArg_ParseTuple(arguments, "bO&O&O&I", &failure.status, toText, &failure.message, toText, &failure.traceback,
                         toText, &failure.file, &failure.line) == 0) {
        return nullptr;
    }
    return writeNote([&](JournalStream& journal, TestId test) {
        failure.test = test;
        journal.failure(failure);
    });
}

PyObject* work(PyObject* /*module*/, PyObject* /*none*/) {
    return PyLong_FromUnsignedLongLong(workDone);
}

PyObject* measured(PyObject* /*module*/, PyObject* arguments) {
    std::string name;
    unsigned long long size = 0;
    unsigned long long amount = 0;
    if (PyArg_ParseTuple(arguments, "O&KK", toText, &name, &size, &amount) == 0) {
        return nullptr;
    }
    return writeNote([&](JournalStream& journal, TestId test) {
        journal.measurement({.test = test, .name = name, .work = amount, .sizes = {{InputSize::Unit::Items, size}}});
    });
}

PyObject* condition(PyObject* /*module*/, PyObject* arguments) {
    std::string name;
    PyObject* object = nullptr;
    if (PyArg_ParseTuple(arguments, "O&O", toText, &name, &object) == 0) {
        return nullptr;
    }
    return inTurn([&](Recorder& recorder) {
        recorder.snapshotter().touchAll(); // A test may have changed it unseen.
        const ValueId value = recorder.take(object);
        recorder.journal().values(recorder.store(), recorder.store().size());
        recorder.journal().condition({.test = recorder.phase(), .name = name, .value = value});
    });
}

PyObject* finish(PyObject* /*module*/, PyObject* arguments) {
    long long since = 0;
    if (PyArg_ParseTuple(arguments, "L", &since) == 0) {
        return nullptr;
    }
    return writeNote([&](JournalStream& journal, TestId) {
        journal.finished(since);
        journal.flush();
    });
}

bool addTestConstant(PyObject* module, const char* name, TestId test) {
    return PyModule_AddIntConstant(module, name, test) == 0;
}

} // namespace
} // namespace waymark::python

PyMODINIT_FUNC
PyInit__recorder() { // NOLINT(bugprone-reserved-identifier,readability-identifier-naming): Python's rule.
    using namespace waymark;
    using namespace waymark::python;
    static std::array methods{
        PyMethodDef{"start", start, METH_VARARGS},
        PyMethodDef{"declare_file", declare<SourceFile, &JournalWriter::file>, METH_VARARGS},
        PyMethodDef{"declare_test", declare<TestResult, &JournalWriter::test>, METH_VARARGS},
        PyMethodDef{"probes", probes, METH_VARARGS},
        PyMethodDef{"begin_phase", beginPhase, METH_VARARGS},
        PyMethodDef{"enter_loading", setLoading<true>, METH_NOARGS},
        PyMethodDef{"leave_loading", setLoading<false>, METH_NOARGS},
        PyMethodDef{"set_paused", setPaused, METH_O},
        PyMethodDef{"distrust_pauses", distrustPauses, METH_NOARGS},
        PyMethodDef{"stop_holding_instances", stopHoldingInstances, METH_NOARGS},
        PyMethodDef{"end_test", endTest, METH_VARARGS},
        PyMethodDef{"output", output, METH_VARARGS},
        PyMethodDef{"failure", failure, METH_VARARGS},
        PyMethodDef{"work", work, METH_NOARGS},
        PyMethodDef{"measured", measured, METH_VARARGS},
        PyMethodDef{"condition", condition, METH_VARARGS},
        PyMethodDef{"finish", finish, METH_VARARGS},
        PyMethodDef{},
    };
    static PyModuleDef definition{PyModuleDef_HEAD_INIT, "waymark_runtime._recorder", nullptr, -1, methods.data()};
    Ref module(PyModule_Create(&definition));
    const bool isWhole = module && addTestConstant(module.get(), "NO_TEST", noTest) &&
                         addTestConstant(module.get(), "WHILE_LOADING", whileLoading);
    return isWhole ? module.release() : nullptr;
}
