waymark_library(java
    java_helper.cpp
    toolchain.cpp
    PUBLIC waymark::process
)

waymark_link_jars(
    junit4 hamcrest
    junit-jupiter-api junit-jupiter-params junit-jupiter-engine
    junit-platform-commons junit-platform-engine junit-platform-launcher opentest4j apiguardian-api univocity-parsers
    asm asm-tree asm-analysis asm-commons
)
waymark_jar(annotations annotations RELEASE 8)
waymark_jar(runtime runtime JARS junit4 junit-jupiter-api junit-jupiter-engine junit-jupiter-params
    junit-platform-commons junit-platform-engine junit-platform-launcher apiguardian-api)
waymark_jar(helper helper WITH runtime/waymark/probe JARS asm asm-tree asm-analysis asm-commons)
add_dependencies(waymark_java waymark_annotations_jar waymark_helper_jar)

add_subdirectory(recorder)
add_subdirectory(runner)
