waymark_test(common LINK waymark::common_ui)
