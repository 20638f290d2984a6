find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support})
target_include_directories(test_support PUBLIC . ${PROJECT_SOURCE_DIR}/engine ${PROJECT_SOURCE_DIR}/kernels)
target_link_libraries(test_support PUBLIC Cutout::cutout PkgConfig::cmocka)

# cutout_test(NAME [SOURCES more...] [LIBRARIES ...] [LABELS ...]) makes the test FOLDER-NAME from FOLDER/NAME.c.
# Tests labelled "oclgrind" are small enough to run on that simulator too.
function(cutout_test name)
    cmake_parse_arguments(PARSE_ARGV 1 test "" "" "SOURCES;LIBRARIES;LABELS")
    get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
    set(target test-${folder}-${name})
    add_executable(${target} ${name}.c ${test_SOURCES})
    target_link_libraries(${target} PRIVATE test_support ${test_LIBRARIES})
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    add_test(NAME ${folder}-${name} COMMAND ${target})
    set_tests_properties(${folder}-${name} PROPERTIES LABELS "${test_LABELS}")
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
    get_filename_component(folder ${list} DIRECTORY)
    add_subdirectory(${folder})
endforeach()
