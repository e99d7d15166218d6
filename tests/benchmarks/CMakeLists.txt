# `cmake --build build --target benchmarks` builds them all, into build/bin/tests.
add_custom_target(benchmarks)

function(waymark_benchmark name)
    add_executable(${name}_benchmark EXCLUDE_FROM_ALL ${name}.cpp)
    target_link_libraries(${name}_benchmark PRIVATE ${ARGN})
    set_target_properties(${name}_benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin/tests")
    add_dependencies(benchmarks ${name}_benchmark)
endfunction()

waymark_benchmark(builder waymark::reference_ui)
waymark_benchmark(class_page waymark::class_ui waymark::builder_ui)
waymark_benchmark(editing waymark::shell_ui Qt6::Test)
waymark_benchmark(evaluation waymark::annotation)
waymark_benchmark(index waymark::footprint)
waymark_benchmark(regions waymark::regions)
waymark_benchmark(rescoring waymark::grading)
waymark_benchmark(startup waymark::shell_ui)
waymark_benchmark(timeline waymark::grading waymark::run_ui)

waymark_benchmark(java waymark::grading waymark::java)
target_compile_definitions(java_benchmark PRIVATE SOURCE_FOLDER="${PROJECT_SOURCE_DIR}" JAR_FOLDER="${WAYMARK_JAR_FOLDER}")
