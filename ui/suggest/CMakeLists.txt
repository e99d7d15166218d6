waymark_library(suggest_ui MOC
    suggestion_card.cpp
    suggestion_panel.cpp
    PUBLIC waymark::builder_ui
)
