waymark_library(reference_ui MOC
    pointing_actions.cpp
    reference_page.cpp
    run_picker.cpp
    sample_dialog.cpp
    sample_grades.cpp
    verdict_strip.cpp
    PUBLIC waymark::builder_ui
    PRIVATE waymark::suggest_ui
)
