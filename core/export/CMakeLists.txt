waymark_library(export
    gradescope.cpp
    import.cpp
    leaks.cpp
    package.cpp
    proforma_reader.cpp
    proforma_writer.cpp
    runtime_bundle.cpp
    stef.cpp
    student_package.cpp
    zip_writer.cpp
    PUBLIC waymark::grading waymark::regions waymark::task
    PRIVATE PkgConfig::md4c PkgConfig::zip pugixml::pugixml
)

set(scripts "${PROJECT_SOURCE_DIR}/resources/gradescope")
qt_add_resources(waymark_export gradescope
    PREFIX /gradescope BASE "${scripts}" FILES "${scripts}/run_autograder" "${scripts}/setup.sh")
