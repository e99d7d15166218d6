waymark_library(running
    io_pair.cpp
    listed_test.cpp
    request.cpp
    run_budget.cpp
    session.cpp
    test_run.cpp
    PUBLIC waymark::footprint waymark::process
)
