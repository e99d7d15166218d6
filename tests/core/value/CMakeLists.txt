waymark_test(literal LINK waymark::value)
waymark_test(match LINK waymark::value)
waymark_test(value_store LINK waymark::value)
