# No suite writes to the cache folder of the user who runs it.
set(WAYMARK_TEST_CACHE "XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}/cache")

add_custom_target(threaded_tests)
add_library(thread_sanitizer OBJECT EXCLUDE_FROM_ALL support/thread_sanitizer.cpp)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
    target_link_libraries(waymark PRIVATE thread_sanitizer)
    link_libraries(thread_sanitizer)
endif()

add_subdirectory(core)
add_subdirectory(benchmarks)
add_subdirectory(fuzz)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(autograder)
