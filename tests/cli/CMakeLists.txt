if(NOT TARGET cutout)
    return()
endif()
include(program.cmake)

cutout_test(options LIBRARIES app_core)
cutout_program_test(usage)
cutout_program_test(segment)
