#pragma once

#include "core/task/task_folder.h"

namespace waymark::test {

/// A Python task that validates, with a reference laid out as Waymark would never write it, and a sample that passes
/// the test by the wrong method.
inline FileMap smallTaskFiles() {
    return {
        {"meta.xml", R"(<task trackingId="5b1c0d0e-52a7-4f0b-9a43-0c6f5d1e7a21" lang="python">
  <!-- kept -->
  <name>Total</name>
  <files>
    <file public="true" type="template" path="total.py"/>
    <file public="false" type="solution" path="total.py"/>
    <file public="true" type="test" path="test_total.py"/>
  </files>
</task>
)"},
        {"text/text.md", "# Total\n"},
        {"template/total.py", "def total(items):\n    pass\n"},
        {"solution/total.py", "def total(items):\n    s = 0\n    for x in items:\n        s += x\n    return s\n"},
        {"test/test_total.py", "import unittest\nfrom total import total\n\nclass Test(unittest.TestCase):\n"
                               "    def test_three(self):\n        self.assertEqual(total([10, 20, 40]), 70)\n"},
        {"references/loop.json", R"({"annotations":[{"kind":"value","value":"30"}],"name":"by hand","version":1})"},
        {"samples/fail/built-in/total.py", "def total(items):\n    return sum(items)\n"},
    };
}

inline Task smallTask() {
    return taskFromFiles(smallTaskFiles());
}

} // namespace waymark::test
