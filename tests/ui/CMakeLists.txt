add_subdirectory(common)
add_subdirectory(document)
add_subdirectory(task)
add_subdirectory(run)
