waymark_library(python
    harness.cpp
    interpreter.cpp
    io_pair.cpp
    program.cpp
    run_budget.cpp
    script.cpp
    script_files.cpp
    session.cpp
    test_list.cpp
    test_runner.cpp
    PUBLIC waymark::footprint waymark::process
)
add_dependencies(waymark_python waymark_runtime)
