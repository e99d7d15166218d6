waymark_test(sandbox LINK waymark::process)
waymark_test(fork_server LINK waymark::process)
add_dependencies(fork_server_test waymark_runtime)
waymark_test(guest LINK waymark::process)

add_test(NAME sandbox_as_ordinary_user
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/as-ordinary-user.sh" $<TARGET_FILE:sandbox_test> $<TARGET_FILE:fork_server_test>)
set_tests_properties(sandbox_as_ordinary_user PROPERTIES SKIP_RETURN_CODE 77)
