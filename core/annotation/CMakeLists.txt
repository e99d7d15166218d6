waymark_library(annotation
    annotation.cpp
    PUBLIC waymark::footprint
    PRIVATE absl::flat_hash_map absl::strings nlohmann_json::nlohmann_json
)
