waymark_library(footprint
    call_index.cpp
    cells.cpp
    extremes.cpp
    footprint.cpp
    footprint_file.cpp
    journal_reader.cpp
    journal_ring.cpp
    journal_stream.cpp
    journal_writer.cpp
    footprint_index.cpp
    lanes.cpp
    last_run.cpp
    level_of_detail.cpp
    navigation.cpp
    run_comparison.cpp
    step_scale.cpp
    variables.cpp
    worst_cases.cpp
    PUBLIC waymark::value
    PRIVATE PkgConfig::zstd
)
