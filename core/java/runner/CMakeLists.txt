waymark_library(java_runner
    class_archive.cpp
    compilation.cpp
    java_runner.cpp
    junit_list.cpp
    jvm.cpp
    second_runs.cpp
    PUBLIC waymark::java waymark::running
)
add_dependencies(waymark_java_runner waymark_runtime_jar waymark_java_recorder)
