waymark_library(common_ui MOC
    banner.cpp
    card.cpp
    code_editor.cpp
    drops.cpp
    elided_label.cpp
    empty_state.cpp
    find_bar.cpp
    flat_style.cpp
    highlighter.cpp
    icons.cpp
    indentation.cpp
    labels.cpp
    latest_job.cpp
    layouts.cpp
    text.cpp
    text_change.cpp
    theme.cpp
    PUBLIC Qt6::Widgets
    PRIVATE Qt6::Svg waymark::highlighting waymark::notebook
)

file(GLOB icons CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/icons/*.svg")
qt_add_resources(waymark_common_ui icons PREFIX /icons BASE "${PROJECT_SOURCE_DIR}/resources/icons" FILES ${icons})
