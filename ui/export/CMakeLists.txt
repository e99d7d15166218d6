waymark_library(export_ui MOC
    export_page.cpp
    PUBLIC waymark::document_ui waymark::export
    PRIVATE waymark::problems_ui
)
