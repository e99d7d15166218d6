# The examples go where they are found once installed: share/waymark/examples beside bin/.
set(examples "${PROJECT_BINARY_DIR}/share/waymark/examples")
file(GLOB_RECURSE example_files CONFIGURE_DEPENDS examples/*)
file(CONFIGURE OUTPUT examples.list CONTENT "${example_files}") # Changes when a file is removed.
add_custom_command(
    OUTPUT examples.stamp
    COMMAND "${CMAKE_COMMAND}" -E rm -rf "${examples}"
    COMMAND "${CMAKE_COMMAND}" -E copy_directory "${CMAKE_CURRENT_SOURCE_DIR}/examples" "${examples}"
    COMMAND "${CMAKE_COMMAND}" -E touch examples.stamp
    DEPENDS ${example_files} "${CMAKE_CURRENT_BINARY_DIR}/examples.list"
    COMMENT "Copying the example tasks"
)
add_custom_target(waymark_examples DEPENDS examples.stamp)
add_dependencies(waymark_task waymark_examples)
install(DIRECTORY examples DESTINATION share/waymark)
