waymark_test(grading LINK waymark::grading LibArchive::LibArchive)
waymark_test(validation LINK waymark::grading)
