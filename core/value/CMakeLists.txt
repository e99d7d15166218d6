waymark_library(value
    change_detector.cpp
    column.cpp
    cycle_targets.cpp
    difference.cpp
    distance.cpp
    exact_number.cpp
    invariants.cpp
    literal.cpp
    matcher.cpp
    node_check.cpp
    pairing.cpp
    pattern.cpp
    summary.cpp
    syntax/call.cpp
    syntax/parser.cpp
    syntax/printer.cpp
    syntax/scanner.cpp
    syntax/spelling.cpp
    syntax/tables.cpp
    syntax/temporal.cpp
    syntax/vocabulary.cpp
    tolerance.cpp
    value.cpp
    value_store.cpp
    PUBLIC absl::flat_hash_map absl::flat_hash_set absl::inlined_vector
    PRIVATE absl::str_format absl::strings absl::time PkgConfig::gmp PkgConfig::xxhash
)
