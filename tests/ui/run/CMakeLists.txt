waymark_test(run_views LINK waymark::grading waymark::run_ui)
waymark_test(timeline LINK waymark::grading waymark::run_ui)
