waymark_test(observations LINK waymark::python)
waymark_test(snapshots LINK waymark::python)
waymark_test(transparency LINK waymark::python)
