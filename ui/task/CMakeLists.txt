waymark_library(task_ui MOC
    content_pane.cpp
    details_form.cpp
    file_editor.cpp
    folders.cpp
    outline_model.cpp
    statement_preview.cpp
    task_page.cpp
    PUBLIC waymark::document_ui
)
