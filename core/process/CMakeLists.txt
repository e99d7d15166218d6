waymark_library(process
    bubblewrap.cpp
    child.cpp
    descriptor.cpp
    sandbox.cpp
    PUBLIC waymark::task
)
add_subdirectory(warden)
add_dependencies(waymark_process waymark_warden)
