# Each NAME.c becomes bench-NAME. An optional NAME.cmake adds to that target, whose name it finds in `target`.
if(NOT CUTOUT_BENCHMARKS)
    return()
endif()

add_library(bench_support STATIC support/bench.c)
target_include_directories(bench_support PUBLIC .. ${PROJECT_SOURCE_DIR}/engine ${PROJECT_SOURCE_DIR}/kernels)
target_link_libraries(bench_support PUBLIC Cutout::cutout)

file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    string(REPLACE _ - target bench-${name})
    add_executable(${target} ${source})
    target_link_libraries(${target} PRIVATE bench_support)
    include(${CMAKE_CURRENT_SOURCE_DIR}/${name}.cmake OPTIONAL)
endforeach()
