waymark_library(python
    code_sandbox.cpp
    environments.cpp
    harness.cpp
    interpreter.cpp
    program.cpp
    script.cpp
    script_files.cpp
    test_list.cpp
    test_runner.cpp
    PUBLIC waymark::notebook waymark::running
)
add_dependencies(waymark_python waymark_runtime)
