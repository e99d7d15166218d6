waymark_library(export
    stef.cpp
    zip_writer.cpp
    PUBLIC waymark::grading waymark::task
    PRIVATE LibArchive::LibArchive
)
