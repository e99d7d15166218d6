waymark_test(authoring LINK waymark::authoring waymark::grading)
waymark_test(suggestions LINK waymark::authoring waymark::grading)
