waymark_library(template_ui MOC
    template_page.cpp
    PUBLIC waymark::document_ui
    PRIVATE waymark::task_ui
)
