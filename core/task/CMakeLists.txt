waymark_library(task
    files.cpp
    meta_xml.cpp
    new_task.cpp
    source_text.cpp
    task.cpp
    task_folder.cpp
    transaction.cpp
    xml_document.cpp
    PUBLIC Qt6::Core
    PRIVATE pugixml::pugixml
)

set(starters "${PROJECT_SOURCE_DIR}/resources/starters")
file(GLOB_RECURSE starter_files CONFIGURE_DEPENDS "${starters}/*")
qt_add_resources(waymark_task starters PREFIX /starters BASE "${starters}" FILES ${starter_files})
