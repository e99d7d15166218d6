# What an installation has besides the programs, which their own folders install, and the Debian package of it all.

set(documents share/doc/waymark)
install(FILES linux/waymark-studio.desktop DESTINATION share/applications)
install(FILES linux/org.waymark.Studio.metainfo.xml DESTINATION share/metainfo)
install(FILES ../CHANGELOG.md ../README.md DESTINATION ${documents})
install(DIRECTORY ../docs DESTINATION ${documents})

file(READ ../LICENSE copyright)
if(NOT KF6SyntaxHighlighting_FOUND)
    string(APPEND copyright "\nwaymark-studio contains KSyntaxHighlighting. Its code is under the MIT licence, and its syntax\n"
        "definitions are under several others: see KSyntaxHighlighting.copyright.\n")
    install(FILES "${WAYMARK_HIGHLIGHTING_PREFIX}/copyright" DESTINATION ${documents} RENAME KSyntaxHighlighting.copyright)
endif()
file(READ debian/headers.copyright headers)
file(GENERATE OUTPUT copyright CONTENT "${copyright}\n${headers}")
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/copyright" DESTINATION ${documents})
foreach(library libabsl libcli11 libxxhash nlohmann-json3)
    install(FILES /usr/share/doc/${library}-dev/copyright DESTINATION ${documents}/libraries RENAME ${library}.copyright OPTIONAL)
endforeach()

set(man_pages "${CMAKE_CURRENT_BINARY_DIR}/man1")
install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY
    COMMAND \"${CMAKE_CURRENT_SOURCE_DIR}/scripts/write-man-pages\" \"${PROJECT_BINARY_DIR}/bin\" \"${man_pages}\")")
install(DIRECTORY "${man_pages}" DESTINATION share/man FILES_MATCHING PATTERN *.gz)

# dpkg-shlibdeps finds the libraries. These are what is started or loaded by name.
set(depends "bubblewrap (>= 0.8)" "python3 (>= 3.11)" "default-jdk-headless (>= 2:1.17) | java17-sdk-headless"
    junit4 junit5 libasm-java qt6-qpa-plugins)
if(Qt6_VERSION VERSION_GREATER_EQUAL 6.7)
    list(APPEND depends qt6-svg-plugins)
endif()
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-dejavu-core, python3-numpy, python3-pandas, python3-pytest")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "python3-matplotlib, qt6-wayland")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${CMAKE_CURRENT_SOURCE_DIR}/debian/postinst" "${CMAKE_CURRENT_SOURCE_DIR}/debian/prerm")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME waymark)
set(CPACK_PACKAGE_CONTACT "The Waymark authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "feedback on how students' code reaches its answer")
set(CPACK_PACKAGE_DESCRIPTION [[
Waymark is for programming instructors. It records the values that a student's
Python or Java computes and checks them against a reference, protects parts of
a Java template, grades a whole class, and exports task packages.]])
set(CPACK_STRIP_FILES ON)
include(CPack)
