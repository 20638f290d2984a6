if(NOT TARGET cutout)
    return()
endif()
include(../cli/program.cmake)

cutout_test(regression LIBRARIES app_core test_samples)
cutout_test(score LIBRARIES app_core test_samples)
cutout_program_test(calibrate)
cutout_program_test(eval)
