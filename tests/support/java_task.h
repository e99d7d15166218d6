#pragma once

#include "tests/support/python_task.h"

namespace waymark::test {

inline Task javaTask(const FileMap& solution, const FileMap& publicTests = {}, const FileMap& hiddenTests = {}) {
    Task task = pythonTask(solution, publicTests, hiddenTests);
    task.language = "java";
    return task;
}

/// A JUnit 4 class of these members.
inline QByteArray junit4(const QByteArray& name, const QByteArray& members) {
    return "import org.junit.*; import static org.junit.Assert.*; import java.util.*;\n"
           "@FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING) public class " +
           name + " {\n" + members + "\n}\n";
}

} // namespace waymark::test
