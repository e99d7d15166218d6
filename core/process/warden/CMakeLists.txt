waymark_library(warding census.cpp confinement.cpp forks.cpp watch.cpp)

add_executable(waymark_warden guest.cpp main.cpp)
target_link_libraries(waymark_warden PRIVATE waymark::warding)
# It starts once for each sandbox, and loading libraries would take longer than all of its work. It also goes into
# autograders, whose C library is older.
target_link_options(waymark_warden PRIVATE -static-pie -fno-sanitize=all) # No sanitizer links statically.
target_compile_options(waymark_warden PRIVATE -fno-sanitize=all)
target_compile_options(waymark_warding PRIVATE -fno-sanitize=all)
set_target_properties(waymark_warden PROPERTIES
    OUTPUT_NAME warden
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/waymark"
)
install(TARGETS waymark_warden RUNTIME DESTINATION lib/waymark)
