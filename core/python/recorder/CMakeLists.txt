waymark_python_module(_recorder PACKAGE waymark_runtime
    call_stack.cpp
    callee_catalog.cpp
    cursor.cpp
    foreign_call.cpp
    module.cpp
    probe.cpp
    probe_roles.cpp
    recorder.cpp
    variables.cpp
    work.cpp
    LINK waymark::footprint waymark::python_snapshot
)
# A probe is a chain of small functions, which -O2 leaves as calls.
target_compile_options(_recorder PRIVATE $<$<CONFIG:Release>:-O3>)
