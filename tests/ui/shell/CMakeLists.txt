waymark_test(kill LINK waymark::class_ui waymark::shell_ui)
waymark_test(main_window LINK waymark::shell_ui)
waymark_test(tutorial LINK waymark::class_ui waymark::shell_ui)
