waymark_test(main_window LINK waymark::shell_ui)
waymark_test(tutorial LINK waymark::shell_ui)
