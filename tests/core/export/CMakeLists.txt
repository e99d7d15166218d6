waymark_test(grade_files LINK waymark::export)
waymark_test(package LINK waymark::export pugixml::pugixml)
waymark_test(gradescope LINK waymark::export)
add_dependencies(gradescope_test waymark)
