waymark_test(footprint_index LINK waymark::footprint)
