waymark_python_module(_forks PACKAGE waymark_runtime
    module.cpp
    LINK waymark::warding
)
