# Settings and helpers that all of Waymark's targets share.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM)
    set(CMAKE_CXX_COMPILER_LAUNCHER "${CCACHE_PROGRAM}")
endif()

add_library(waymark_options INTERFACE)
target_include_directories(waymark_options INTERFACE "${PROJECT_SOURCE_DIR}")
target_compile_options(waymark_options INTERFACE -Wall -Wextra -Wno-missing-field-initializers)
# GCC takes each file of a unity build for a header, where a member of a file-local type would be a fault.
target_compile_options(waymark_options INTERFACE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
target_compile_definitions(waymark_options INTERFACE QT_NO_KEYWORDS)

# waymark_library(NAME SOURCES... [PUBLIC libraries...] [PRIVATE libraries...] [MOC]) defines waymark::NAME.
function(waymark_library name)
    cmake_parse_arguments(arg "MOC" "" "PUBLIC;PRIVATE" ${ARGN})
    add_library(waymark_${name} STATIC ${arg_UNPARSED_ARGUMENTS})
    add_library(waymark::${name} ALIAS waymark_${name})
    target_link_libraries(waymark_${name} PUBLIC waymark_options ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    set_target_properties(waymark_${name} PROPERTIES AUTOMOC ${arg_MOC})
endfunction()

# waymark_find_bundled_libraries(MODULE UP) has a module look first in lib/waymark/libraries, where an autograder keeps
# what it needs. UP leads from the module's folder to lib/waymark.
function(waymark_find_bundled_libraries module up)
    set_target_properties(${module} PROPERTIES INSTALL_RPATH "$ORIGIN/${up}/libraries" BUILD_WITH_INSTALL_RPATH ON)
    # Unlike its newer form, this kind of path also holds for what the libraries need in turn.
    target_link_options(${module} PRIVATE LINKER:--disable-new-dtags)
endfunction()

# waymark_test(NAME [THREADED] [SOURCES...] LINK libraries...) builds the QtTest suite NAME_test.cpp and registers it with
# CTest. ThreadSanitizer runs those that are THREADED.
function(waymark_test name)
    cmake_parse_arguments(arg "THREADED" "" "LINK" ${ARGN})
    add_executable(${name}_test ${name}_test.cpp ${arg_UNPARSED_ARGUMENTS})
    target_link_libraries(${name}_test PRIVATE waymark_options Qt6::Test ${arg_LINK})
    target_compile_options(${name}_test PRIVATE -O0) # Suites spend their time in the libraries, and compile faster so.
    set_target_properties(${name}_test PROPERTIES AUTOMOC ON UNITY_BUILD OFF
        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin/tests")
    add_test(NAME ${name} COMMAND ${name}_test)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=offscreen;${WAYMARK_TEST_CACHE}" TIMEOUT 300)
    if(arg_THREADED)
        set_tests_properties(${name} PROPERTIES LABELS threaded)
        add_dependencies(threaded_tests ${name}_test)
    endif()
endfunction()
