waymark_test(command_line LINK waymark::task)
add_dependencies(command_line_test waymark)
