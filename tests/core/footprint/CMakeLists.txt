waymark_test(footprint_index LINK waymark::footprint)
waymark_test(footprint_file LINK waymark::footprint waymark::task)
waymark_test(lanes LINK waymark::grading)
