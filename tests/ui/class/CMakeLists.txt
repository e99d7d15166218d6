waymark_test(class_page THREADED LINK waymark::class_ui waymark::reference_ui waymark::shell_ui)
