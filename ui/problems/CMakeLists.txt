waymark_library(problems_ui MOC
    problems_view.cpp
    PUBLIC waymark::document_ui
)
