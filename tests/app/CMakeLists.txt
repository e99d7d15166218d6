waymark_test(command_line THREADED LINK waymark::task)
add_dependencies(command_line_test waymark)
