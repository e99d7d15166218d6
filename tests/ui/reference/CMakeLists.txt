waymark_test(reference_page THREADED LINK waymark::reference_ui)
