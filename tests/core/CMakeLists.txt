add_subdirectory(task)
add_subdirectory(annotation)
