waymark_library(annotation
    annotation.cpp
    code_batch.cpp
    description.cpp
    evaluator.cpp
    growth.cpp
    growth_search.cpp
    judgement.cpp
    leaf_matches.cpp
    order.cpp
    reference_reader.cpp
    reference_writer.cpp
    report.cpp
    result.cpp
    scope.cpp
    scope_filter.cpp
    value_scan.cpp
    value_search.cpp
    PUBLIC waymark::footprint
    PRIVATE absl::flat_hash_map absl::node_hash_map absl::strings nlohmann_json::nlohmann_json
)
