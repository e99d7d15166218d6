waymark_test(grading LINK waymark::grading LibArchive::LibArchive)
