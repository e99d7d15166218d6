waymark_test(task LINK waymark::export waymark::task)
