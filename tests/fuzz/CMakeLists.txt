# It links only in the preset `fuzz`: see `packaging/dev fuzz`.
add_executable(parser_fuzzer EXCLUDE_FROM_ALL parser_fuzzer.cpp)
target_link_libraries(parser_fuzzer PRIVATE waymark::annotation waymark::notebook waymark::regions)
target_link_options(parser_fuzzer PRIVATE -fsanitize=fuzzer)
set_target_properties(parser_fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin/tests")
