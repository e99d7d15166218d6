waymark_library(grading
    arrangement.cpp
    feedback.cpp
    grade.cpp
    grader.cpp
    problems.cpp
    run_checker.cpp
    submission.cpp
    validation.cpp
    PUBLIC waymark::annotation waymark::authoring waymark::python waymark::regions
    PRIVATE LibArchive::LibArchive
)
