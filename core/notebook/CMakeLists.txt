waymark_library(notebook
    notebook.cpp
    PUBLIC waymark::footprint waymark::task
    PRIVATE PkgConfig::simdjson
)
