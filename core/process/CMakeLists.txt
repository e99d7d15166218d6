waymark_library(process
    bubblewrap.cpp
    child.cpp
    descriptor.cpp
    fork_server.cpp
    sandbox.cpp
    PUBLIC waymark::task
)
add_subdirectory(warden)
add_dependencies(waymark_process waymark_warden)
