waymark_library(regions
    brackets.cpp
    grammar.cpp
    outline.cpp
    parser.cpp
    protected_tokens.cpp
    region_edits.cpp
    region_finder.cpp
    regions.cpp
    skeleton.cpp
    tamper_check.cpp
    template.cpp
    tokens.cpp
    PUBLIC waymark::footprint waymark::java
)
