waymark_test(document LINK waymark::document_ui)
waymark_test(document_store THREADED LINK waymark::document_ui)
waymark_test(runs THREADED LINK waymark::document_ui)
