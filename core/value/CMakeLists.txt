waymark_library(value
    value.cpp
    value_store.cpp
    PRIVATE absl::flat_hash_map PkgConfig::gmp PkgConfig::xxhash
)
