add_subdirectory(value)
add_subdirectory(footprint)
add_subdirectory(task)
