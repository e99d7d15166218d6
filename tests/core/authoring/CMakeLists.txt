waymark_test(authoring LINK waymark::authoring waymark::grading)
