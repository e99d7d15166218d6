# Jars from Java source.

find_package(Java 17 REQUIRED COMPONENTS Development)
set(WAYMARK_JAR_FOLDER /usr/share/java CACHE PATH "Where the jars of JUnit and ASM are")

# waymark_jar(NAME FOLDER [WITH folders...] [JARS names...] [RELEASE version]) defines the target waymark_NAME_jar, which compiles all
# Java source below the folders into lib/waymark/java/NAME.jar. JARS are those in WAYMARK_JAR_FOLDER that it compiles
# against, without the suffix. The same source and JDK give the same bytes.
function(waymark_jar name folder)
    cmake_parse_arguments(arg "" "RELEASE" "JARS;WITH" ${ARGN})
    if(NOT arg_RELEASE)
        set(arg_RELEASE 17)
    endif()
    set(jar "${PROJECT_BINARY_DIR}/lib/waymark/java/${name}.jar")
    set(classes "${CMAKE_CURRENT_BINARY_DIR}/${name}.classes")
    list(TRANSFORM arg_WITH APPEND "/*.java")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.java" ${arg_WITH})
    list(TRANSFORM arg_JARS REPLACE "(.+)" "${WAYMARK_JAR_FOLDER}/\\1.jar")
    string(JOIN ":" class_path "${classes}" ${arg_JARS})
    add_custom_command(
        OUTPUT "${jar}"
        COMMAND "${CMAKE_COMMAND}" -E rm -rf "${classes}" "${jar}"
        COMMAND "${CMAKE_COMMAND}" -E make_directory "${classes}" "${PROJECT_BINARY_DIR}/lib/waymark/java"
        # Without -XDstringConcat, each `+` of strings costs a fresh JVM milliseconds when it first runs.
        COMMAND "${Java_JAVAC_EXECUTABLE}" -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC --release ${arg_RELEASE}
                -encoding UTF-8 -proc:none -XDstringConcat=inline -Xlint:-options
                -cp "${class_path}" -d "${classes}" ${sources}
        COMMAND "${Java_JAR_EXECUTABLE}" --create --file "${jar}" --no-manifest --date 2000-01-01T00:00:00Z
                -C "${classes}" .
        DEPENDS ${sources}
        COMMENT "Building ${name}.jar"
        VERBATIM
    )
    add_custom_target(waymark_${name}_jar DEPENDS "${jar}")
    install(FILES "${jar}" DESTINATION lib/waymark/java)
endfunction()

# waymark_link_jars(NAMES...) links to the system's jars from lib/waymark/java/libraries, so that a copy of lib/waymark
# that follows links holds all that a Java task needs but the JDK.
function(waymark_link_jars)
    set(folder "${PROJECT_BINARY_DIR}/lib/waymark/java/libraries")
    file(MAKE_DIRECTORY "${folder}")
    foreach(name IN LISTS ARGN)
        file(CREATE_LINK "${WAYMARK_JAR_FOLDER}/${name}.jar" "${folder}/${name}.jar" SYMBOLIC)
        install(FILES "${folder}/${name}.jar" DESTINATION lib/waymark/java/libraries)
    endforeach()
endfunction()
