waymark_library(grading
    arrangement.cpp
    batch.cpp
    class_results.cpp
    feedback.cpp
    file_tree.cpp
    grade.cpp
    grader.cpp
    gradescope_metadata.cpp
    hand_in.cpp
    parallel.cpp
    problems.cpp
    roster.cpp
    run_cache.cpp
    run_checker.cpp
    run_key.cpp
    submission.cpp
    tamper_guard.cpp
    validation.cpp
    zip_reader.cpp
    PUBLIC waymark::annotation waymark::authoring waymark::python waymark::regions
    PRIVATE PkgConfig::yaml PkgConfig::zip waymark::java_runner
)
