waymark_library(export
    canvas_csv.cpp
    csv.cpp
    feedback_page.cpp
    grade_files.cpp
    gradescope.cpp
    import.cpp
    leaks.cpp
    moodle_worksheet.cpp
    package.cpp
    passages.cpp
    platform_sheet.cpp
    proforma_reader.cpp
    proforma_writer.cpp
    runtime_bundle.cpp
    stef.cpp
    student_package.cpp
    zip_writer.cpp
    PUBLIC waymark::grading waymark::regions waymark::task
    PRIVATE PkgConfig::deflate PkgConfig::md4c PkgConfig::zip pugixml::pugixml
)

set(scripts "${PROJECT_SOURCE_DIR}/resources/gradescope")
qt_add_resources(waymark_export gradescope
    PREFIX /gradescope BASE "${scripts}" FILES "${scripts}/run_autograder" "${scripts}/setup.sh")
