waymark_test(script LINK waymark::python)
waymark_test(test_runner LINK waymark::python)
