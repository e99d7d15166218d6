waymark_test(main_window LINK waymark::shell_ui)
