cutout_test(launch LABELS oclgrind)
cutout_test(threads)
cutout_test(tasks)
cutout_test(buffers)
cutout_test(math LABELS oclgrind)
cutout_test(programs)
cutout_test(devices)

add_test(NAME compute-two-devices COMMAND test-compute-devices 2)
set_tests_properties(compute-two-devices PROPERTIES ENVIRONMENT "POCL_DEVICES=pthread pthread")
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/no-drivers)
add_test(NAME compute-no-driver COMMAND test-compute-devices 0)
set_tests_properties(compute-no-driver PROPERTIES
    ENVIRONMENT OCL_ICD_VENDORS=${CMAKE_CURRENT_BINARY_DIR}/no-drivers
    ENVIRONMENT_MODIFICATION OCL_ICD_FILENAMES=unset:)
add_test(NAME compute-groups-of-one COMMAND test-compute-launch)
set_tests_properties(compute-groups-of-one PROPERTIES ENVIRONMENT POCL_MAX_WORK_GROUP_SIZE=1)
