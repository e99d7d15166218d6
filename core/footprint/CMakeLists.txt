waymark_library(footprint
    footprint.cpp
    footprint_file.cpp
    journal_reader.cpp
    journal_ring.cpp
    journal_writer.cpp
    footprint_index.cpp
    PUBLIC waymark::value
    PRIVATE PkgConfig::zstd
)
