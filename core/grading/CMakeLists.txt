waymark_library(grading
    arrangement.cpp
    grade.cpp
    grader.cpp
    problems.cpp
    student_report.cpp
    submission.cpp
    PUBLIC waymark::annotation waymark::python
    PRIVATE LibArchive::LibArchive
)
