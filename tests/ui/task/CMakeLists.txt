waymark_test(task_page LINK waymark::task_ui)
