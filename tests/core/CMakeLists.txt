add_subdirectory(task)
add_subdirectory(annotation)
add_subdirectory(process)
add_subdirectory(python)
