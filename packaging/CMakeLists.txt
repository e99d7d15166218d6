# What an installation has besides the programs, which their own folders install.

install(FILES linux/waymark-studio.desktop DESTINATION share/applications)
install(FILES linux/org.waymark.Studio.metainfo.xml DESTINATION share/metainfo)
install(FILES ../CHANGELOG.md ../LICENSE DESTINATION share/doc/waymark)
install(DIRECTORY ../docs DESTINATION share/doc/waymark)
if(NOT KF6SyntaxHighlighting_FOUND)
    install(FILES "${WAYMARK_HIGHLIGHTING_PREFIX}/copyright" DESTINATION share/doc/waymark RENAME KSyntaxHighlighting.copyright)
endif()
