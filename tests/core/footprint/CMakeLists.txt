waymark_test(footprint_index LINK waymark::footprint)
waymark_test(footprint_file LINK waymark::footprint waymark::task)
