# What Python imports, in the build as when installed.
set(runtime_folder "lib/waymark/python")
set(WAYMARK_PYTHON_PATH "${PROJECT_BINARY_DIR}/${runtime_folder}" CACHE INTERNAL "")

file(GLOB_RECURSE runtime_sources RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/runtime" CONFIGURE_DEPENDS
    runtime/*.py runtime/*.pyi runtime/py.typed)
foreach(source IN LISTS runtime_sources)
    add_custom_command(OUTPUT "${WAYMARK_PYTHON_PATH}/${source}"
        COMMAND "${CMAKE_COMMAND}" -E copy "${CMAKE_CURRENT_SOURCE_DIR}/runtime/${source}" "${WAYMARK_PYTHON_PATH}/${source}"
        DEPENDS "runtime/${source}")
    list(APPEND runtime_copies "${WAYMARK_PYTHON_PATH}/${source}")
endforeach()
add_custom_target(waymark_runtime ALL DEPENDS ${runtime_copies})
install(DIRECTORY runtime/ DESTINATION "${runtime_folder}" PATTERN __pycache__ EXCLUDE)

# waymark_python_module(NAME PACKAGE package SOURCES... LINK libraries...) builds an extension on the stable ABI.
function(waymark_python_module name)
    cmake_parse_arguments(arg "" "PACKAGE" "LINK" ${ARGN})
    add_library(${name} MODULE ${arg_UNPARSED_ARGUMENTS})
    target_link_libraries(${name} PRIVATE waymark_options PkgConfig::python ${arg_LINK})
    target_link_options(${name} PRIVATE LINKER:--as-needed LINKER:--exclude-libs,ALL)
    set_target_properties(${name} PROPERTIES
        PREFIX "" SUFFIX ".abi3.so" LIBRARY_OUTPUT_DIRECTORY "${WAYMARK_PYTHON_PATH}/${arg_PACKAGE}")
    waymark_find_bundled_libraries(${name} ../..)
    add_dependencies(waymark_runtime ${name})
    install(TARGETS ${name} DESTINATION "${runtime_folder}/${arg_PACKAGE}")
endfunction()

add_subdirectory(snapshot)
add_subdirectory(recorder)
add_subdirectory(bindings)
add_subdirectory(forks)
add_subdirectory(runner)
