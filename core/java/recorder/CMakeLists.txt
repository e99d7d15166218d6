file(REAL_PATH "${Java_JAVAC_EXECUTABLE}" javac)
cmake_path(GET javac PARENT_PATH jdk_programs)

add_library(waymark_java_recorder MODULE natives.cpp)
target_include_directories(waymark_java_recorder SYSTEM PRIVATE "${jdk_programs}/../include" "${jdk_programs}/../include/linux")
target_link_libraries(waymark_java_recorder PRIVATE waymark_options waymark::footprint)
target_link_options(waymark_java_recorder PRIVATE LINKER:--as-needed LINKER:--exclude-libs,ALL)
set_target_properties(waymark_java_recorder PROPERTIES
    PREFIX "" OUTPUT_NAME recorder LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib/waymark/java")
waymark_find_bundled_libraries(waymark_java_recorder ..)
install(TARGETS waymark_java_recorder DESTINATION lib/waymark/java)
