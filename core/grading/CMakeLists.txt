waymark_library(grading
    arrangement.cpp
    feedback.cpp
    grade.cpp
    grader.cpp
    problems.cpp
    submission.cpp
    PUBLIC waymark::annotation waymark::python
    PRIVATE LibArchive::LibArchive
)
