waymark_library(python_snapshot
    array_buffer.cpp
    item_reader.cpp
    leaf_reader.cpp
    link_table.cpp
    python_api.cpp
    shadow_cache.cpp
    shadow_editor.cpp
    snapshotter.cpp
    type_catalog.cpp
    PUBLIC waymark::value PkgConfig::python absl::flat_hash_map absl::flat_hash_set absl::inlined_vector
           absl::node_hash_map
)
target_compile_options(waymark_python_snapshot PUBLIC -fno-plt)
