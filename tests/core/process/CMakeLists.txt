waymark_test(sandbox LINK waymark::process)
