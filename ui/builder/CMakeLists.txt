waymark_library(builder_ui MOC
    annotation_commands.cpp
    annotation_edits.cpp
    annotation_mime.cpp
    annotation_model.cpp
    annotation_panel.cpp
    annotation_tree.cpp
    builder_panel.cpp
    evidence.cpp
    explanation_view.cpp
    field_editor.cpp
    fields.cpp
    growth_plot.cpp
    inspector.cpp
    kind_looks.cpp
    menu_button.cpp
    offers.cpp
    palette_bar.cpp
    reference_picker.cpp
    refresh_banner.cpp
    reviewer.cpp
    standing.cpp
    tree_actions.cpp
    value_label.cpp
    PUBLIC waymark::authoring waymark::document_ui
)
