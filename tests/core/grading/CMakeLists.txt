waymark_test(class LINK waymark::grading)
waymark_test(grading LINK waymark::grading)
waymark_test(kinds LINK waymark::grading)
waymark_test(validation LINK waymark::grading)
