waymark_library(shell_ui MOC
    actions.cpp
    loose_files.cpp
    main_window.cpp
    new_task_dialog.cpp
    preferences.cpp
    python_menu.cpp
    rail.cpp
    recovery_banner.cpp
    run_status.cpp
    save_banner.cpp
    script_page.cpp
    start_page.cpp
    workspace.cpp
    PUBLIC waymark::document_ui
    PRIVATE waymark::export waymark::class_ui waymark::export_ui waymark::problems_ui waymark::reference_ui waymark::task_ui waymark::template_ui
)
