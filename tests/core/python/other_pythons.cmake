# Runs the suites that depend on Python's version with each further interpreter that has numpy and pandas: those in the
# environment variable WAYMARK_OTHER_PYTHONS (as in PATH), and python3.12 and later on PATH.

string(REPLACE ":" ";" named_pythons "$ENV{WAYMARK_OTHER_PYTHONS}")
set(tested_versions "")
# The rest of that suite is about cost and size, which are the same on any version.
set(chosen_snapshots
    eachKindOfValueIsReadWhole whatHasNoReadableStructureIsKeptByItsType snapshotsEqualDeepCopiesUnderRandomMutation
    aHeapIsRightAfterEachPushAndPop aQueueIsRightAfterEachPutAndGet aLongChainAndAGrowingStringAreRight)
foreach(python IN LISTS named_pythons ITEMS python3.12 python3.13 python3.14)
    execute_process(
        COMMAND "${python}" -c "import importlib.util as u, sys
assert u.find_spec('numpy') and u.find_spec('pandas')
print(*sys.version_info[:2], sep='.', end='')"
        OUTPUT_VARIABLE version ERROR_QUIET)
    if(NOT version AND python IN_LIST named_pythons)
        message(FATAL_ERROR "WAYMARK_OTHER_PYTHONS names ${python}, which is no Python with numpy and pandas.")
    elseif(NOT version OR version IN_LIST tested_versions)
        continue()
    endif()
    list(APPEND tested_versions ${version})

    foreach(suite observations snapshots transparency)
        add_test(NAME ${suite}-${version} COMMAND ${suite}_test ${chosen_${suite}})
        set_tests_properties(${suite}-${version} PROPERTIES ENVIRONMENT "WAYMARK_PYTHON=${python}" TIMEOUT 300)
    endforeach()
    waymark_pytest(notebooks-${version} notebooks/test_cells.py)
    waymark_pytest(checks-${version} pybryt_package/test_students.py)
    set_property(TEST notebooks-${version} checks-${version} APPEND PROPERTY ENVIRONMENT "WAYMARK_PYTHON=${python}")
endforeach()
