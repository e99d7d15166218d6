waymark_library(warding census.cpp confinement.cpp forks.cpp watch.cpp)

add_executable(waymark_warden main.cpp)
target_link_libraries(waymark_warden PRIVATE waymark::warding)
# It starts once for each sandbox, and loading the C++ library would take longer than all of its work.
target_link_options(waymark_warden PRIVATE -static-libstdc++ -static-libgcc -Wl,--as-needed)
set_target_properties(waymark_warden PROPERTIES
    OUTPUT_NAME warden
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/waymark"
)
install(TARGETS waymark_warden RUNTIME DESTINATION lib/waymark)
