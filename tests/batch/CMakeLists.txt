if(NOT TARGET cutout)
    return()
endif()
include(../cli/program.cmake)

# The program, with a driver and a disk that fail on request.
add_executable(cutout-faulty ${PROJECT_SOURCE_DIR}/app/main.c faults.c)
target_link_libraries(cutout-faulty PRIVATE app_core)
target_link_options(cutout-faulty PRIVATE LINKER:--wrap=clEnqueueNDRangeKernel,--wrap=write)
set_target_properties(cutout-faulty PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

cutout_test(parts LIBRARIES app_core)
foreach(name IN ITEMS inputs resume faults shards sheet)
    cutout_program_test(${name})
endforeach()
