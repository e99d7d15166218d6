waymark_library(template_ui MOC
    author_view.cpp
    element_actions.cpp
    element_outline.cpp
    legend.cpp
    reason_view.cpp
    region_looks.cpp
    student_editor.cpp
    student_view.cpp
    template_editor.cpp
    template_page.cpp
    PUBLIC waymark::document_ui waymark::task_ui
    PRIVATE waymark::builder_ui
)
