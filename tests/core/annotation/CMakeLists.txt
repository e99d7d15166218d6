waymark_test(evaluation LINK waymark::annotation)
waymark_test(evaluation_oracle LINK waymark::annotation)
waymark_test(reference LINK waymark::annotation)
