waymark_test(task LINK waymark::task)
