waymark_test(document LINK waymark::document_ui)
waymark_test(document_store LINK waymark::document_ui)
waymark_test(runs LINK waymark::document_ui)
