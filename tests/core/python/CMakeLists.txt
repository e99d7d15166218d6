set(WAYMARK_TEST_PYTHON /usr/bin/python3 CACHE FILEPATH "An interpreter that has pytest, numpy and pandas")

# waymark_pytest(NAME PATH) registers the pytest file or folder at PATH, which can import the built runtime
# and finds the command line in $WAYMARK.
function(waymark_pytest name path)
    add_test(NAME ${name}
        COMMAND "${WAYMARK_TEST_PYTHON}" -B -m pytest -q -p no:cacheprovider "${CMAKE_CURRENT_SOURCE_DIR}/${path}")
    set_tests_properties(${name} PROPERTIES
        ENVIRONMENT "PYTHONPATH=${WAYMARK_PYTHON_PATH};WAYMARK=$<TARGET_FILE:waymark>;${WAYMARK_TEST_CACHE}"
        TIMEOUT 300)
endfunction()

waymark_pytest(pybryt pybryt_package)
waymark_pytest(notebooks notebooks)
add_subdirectory(runner)
add_subdirectory(recorder)
include(other_pythons.cmake)
