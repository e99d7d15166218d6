waymark_library(class_ui MOC
    class_filter.cpp
    class_grid.cpp
    class_model.cpp
    class_page.cpp
    class_session.cpp
    class_status.cpp
    grade_writer.cpp
    grid_header.cpp
    grid_pane.cpp
    group_list.cpp
    looks.cpp
    score_chart.cpp
    student_actions.cpp
    student_pane.cpp
    PUBLIC waymark::document_ui
    PRIVATE waymark::export waymark::suggest_ui
)
