add_test(NAME autograder
    COMMAND "${WAYMARK_TEST_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/prove.py" --build "${PROJECT_BINARY_DIR}")
set_tests_properties(autograder PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
