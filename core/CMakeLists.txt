add_subdirectory(value)
add_subdirectory(footprint)
