waymark_test(builder LINK waymark::builder_ui)
