waymark_test(common THREADED LINK waymark::common_ui)
