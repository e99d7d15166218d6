add_subdirectory(task)
