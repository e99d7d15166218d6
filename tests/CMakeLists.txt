add_subdirectory(core)
add_subdirectory(benchmarks)
add_subdirectory(ui)
add_subdirectory(app)
