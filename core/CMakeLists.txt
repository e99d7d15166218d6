add_subdirectory(value)
add_subdirectory(footprint)
add_subdirectory(annotation)
add_subdirectory(task)
