waymark_test(sandbox LINK waymark::process)
waymark_test(fork_server LINK waymark::process)
add_dependencies(fork_server_test waymark_runtime)
waymark_test(guest LINK waymark::process)
