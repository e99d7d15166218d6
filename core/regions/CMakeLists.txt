waymark_library(regions
    regions.cpp
    PUBLIC waymark::footprint waymark::java
)
