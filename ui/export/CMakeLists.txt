waymark_library(export_ui MOC
    contents_view.cpp
    export_page.cpp
    format_chooser.cpp
    PUBLIC waymark::document_ui waymark::export
    PRIVATE waymark::problems_ui
)
