waymark_library(task
    task.cpp
    PUBLIC Qt6::Core
    PRIVATE pugixml::pugixml
)
