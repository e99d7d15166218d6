waymark_test(reference_page LINK waymark::reference_ui)
