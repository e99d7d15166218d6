add_executable(evaluation_benchmark EXCLUDE_FROM_ALL evaluation.cpp)
target_link_libraries(evaluation_benchmark PRIVATE waymark::annotation)
add_executable(index_benchmark EXCLUDE_FROM_ALL index.cpp)
target_link_libraries(index_benchmark PRIVATE waymark::footprint)

add_executable(timeline_benchmark EXCLUDE_FROM_ALL timeline.cpp)
target_link_libraries(timeline_benchmark PRIVATE waymark::grading waymark::run_ui)
set_target_properties(timeline_benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin/tests")
