#pragma once

#include "core/annotation/reference_json.h"
#include "tests/support/annotations.h"
#include "tests/support/python_task.h"

namespace waymark::test {

inline const QByteArray byLoop = "def total(items):\n    result = 0\n    for item in items:\n        result += item\n"
                                 "    return result\n";
inline const QByteArray bySum = "def total(items):\n    return sum(items)\n";

inline QByteArray testFile(const QByteArray& name, const QByteArray& items, const QByteArray& total) {
    return "import unittest\nfrom work import total\nclass T(unittest.TestCase):\n    def " + name +
           "(self): self.assertEqual(total(" + items + "), " + total + ")\n";
}

/// Adding up a list, with a public and a hidden test and a reference that wants a loop: 4 points.
inline Task summing() {
    Task task = pythonTask({{"work.py", byLoop}}, {{"test_public.py", testFile("test_small", "[1, 2, 4]", "7")}},
                           {{"test_hidden.py", testFile("test_large", "[90210, 1]", "90211")}});
    Annotation partial = value("3");
    partial.failureMessage = "Add the items one by one.";
    const Reference reference{.name = "loop", .annotations = {partial, forbidCall("sum")}};
    task.references = {{"loop", QByteArray::fromStdString(referenceToJson(reference))}};
    return task;
}

} // namespace waymark::test
