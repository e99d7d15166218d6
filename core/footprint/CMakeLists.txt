waymark_library(footprint
    footprint.cpp
    PUBLIC waymark::value
    PRIVATE PkgConfig::zstd
)
