waymark_library(authoring
    inputs.cpp
    pointing.cpp
    refresh.cpp
    sites.cpp
    states.cpp
    PUBLIC waymark::annotation
    PRIVATE absl::strings PkgConfig::xxhash
)
