# No suite writes to the cache folder of the user who runs it.
set(WAYMARK_TEST_CACHE "XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache")

add_custom_target(threaded_tests)

add_subdirectory(core)
add_subdirectory(benchmarks)
add_subdirectory(fuzz)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(autograder)
