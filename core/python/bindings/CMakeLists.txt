waymark_python_module(_native PACKAGE pybryt
    module.cpp
    rebuilding.cpp
    LINK waymark::annotation waymark::python_snapshot
)
