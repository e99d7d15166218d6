waymark_test(package LINK waymark::export pugixml::pugixml)
