add_library(boson_simulator STATIC loss.c simulator.c)
cutout_embed(boson_simulator boson_kernel_files simulator.cl=${CMAKE_CURRENT_SOURCE_DIR}/simulator.cl)
target_include_directories(boson_simulator PUBLIC .)
target_link_libraries(boson_simulator PUBLIC Cutout::cutout)

add_executable(example-boson-sampling main.c)
target_link_libraries(example-boson-sampling PRIVATE boson_simulator)
