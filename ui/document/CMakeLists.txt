waymark_library(document_ui MOC
    document.cpp
    document_store.cpp
    edited_files.cpp
    file_edits.cpp
    grade_result.cpp
    live_regions.cpp
    names.cpp
    recovery_file.cpp
    reference_edits.cpp
    reference_entry.cpp
    references.cpp
    runs.cpp
    script_compiler.cpp
    validation.cpp
    PUBLIC waymark::annotation waymark::common_ui waymark::grading waymark::regions waymark::run_ui waymark::task
    PRIVATE waymark::authoring
)
