waymark_test(detection THREADED LINK waymark::regions)
waymark_test(regions LINK waymark::regions)
waymark_test(tamper_check LINK waymark::regions)
