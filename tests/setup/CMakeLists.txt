add_test(NAME setup-packages COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packages.sh ${PROJECT_SOURCE_DIR})
