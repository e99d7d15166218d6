waymark_library(reference_ui MOC
    elided_label.cpp
    pointing_actions.cpp
    reference_page.cpp
    run_picker.cpp
    sample_dialog.cpp
    sample_grades.cpp
    verdict_strip.cpp
    PUBLIC waymark::builder_ui
)
