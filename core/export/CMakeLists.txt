waymark_library(export
    stef.cpp
    zip_writer.cpp
    PUBLIC waymark::task
    PRIVATE LibArchive::LibArchive
)
