waymark_test(student_editor LINK waymark::template_ui)
waymark_test(template_page LINK waymark::template_ui)
