waymark_library(authoring
    pointing.cpp
    refresh.cpp
    sites.cpp
    states.cpp
    PUBLIC waymark::annotation
    PRIVATE absl::strings PkgConfig::xxhash
)
