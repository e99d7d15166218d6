waymark_test(class THREADED LINK waymark::grading)
waymark_test(grading LINK waymark::grading)
waymark_test(kinds LINK waymark::grading)
waymark_test(validation THREADED LINK waymark::grading)
