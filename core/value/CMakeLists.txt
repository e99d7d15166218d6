waymark_library(value
    node_check.cpp
    value.cpp
    value_store.cpp
    PRIVATE absl::flat_hash_map absl::inlined_vector PkgConfig::gmp PkgConfig::xxhash
)
