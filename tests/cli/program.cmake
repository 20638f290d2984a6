include_guard(GLOBAL)

# cutout_program_test(NAME) makes the test FOLDER-NAME from FOLDER/test_NAME.py, which runs the built program.
function(cutout_program_test name)
    find_package(Python3 REQUIRED COMPONENTS Interpreter)
    get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
    add_test(NAME ${folder}-${name} COMMAND ${Python3_EXECUTABLE} -B -m unittest ${folder}.test_${name}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tests)
    set_tests_properties(${folder}-${name} PROPERTIES ENVIRONMENT CUTOUT_BUILD=${PROJECT_BINARY_DIR})
endfunction()
