waymark_test(java_recorder LINK waymark::java_runner)
target_compile_definitions(java_recorder_test PRIVATE PROGRAMS="${CMAKE_CURRENT_SOURCE_DIR}/programs")
waymark_test(java_runner LINK waymark::grading waymark::java)
