cutout_test(known LABELS oclgrind)
cutout_test(twin)
cutout_test(fit)
cutout_test(example)
add_dependencies(test-ordinal-example example-ordinal)
target_compile_definitions(test-ordinal-example PRIVATE
    EXAMPLE="$<TARGET_FILE:example-ordinal>" SURVEY="${CMAKE_CURRENT_SOURCE_DIR}/anes96.txt")
