add_executable(waymark
    check_command.cpp
    class_output.cpp
    compile_command.cpp
    console.cpp
    doctor_command.cpp
    execute_command.cpp
    explanation.cpp
    export_command.cpp
    grade_command.cpp
    inputs.cpp
    interruption.cpp
    main.cpp
    new_command.cpp
    problem_output.cpp
    regions_command.cpp
    run_code_command.cpp
    validate_command.cpp
)
target_link_libraries(waymark PRIVATE CLI11::CLI11 waymark::annotation waymark::export waymark::grading waymark::python)
target_compile_definitions(waymark PRIVATE WAYMARK_VERSION="${PROJECT_VERSION}")
set_target_properties(waymark PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
# It only parses arguments, and CLI11 is slow to optimise fully. Its copies of the standard library's templates serve the
# whole program, so it cannot go without optimisation.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O1)
add_dependencies(waymark waymark_runtime)
install(TARGETS waymark)
