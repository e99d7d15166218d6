waymark_library(authoring
    candidates.cpp
    inputs.cpp
    pointing.cpp
    refresh.cpp
    sites.cpp
    states.cpp
    suggestions.cpp
    PUBLIC waymark::annotation
    PRIVATE absl::strings PkgConfig::xxhash
)
