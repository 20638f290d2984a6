if(NOT TARGET app_core)
    return()
endif()
cutout_test(files LIBRARIES app_core test_samples)
target_compile_definitions(test-profile-files PRIVATE
    BUILTIN="${PROJECT_SOURCE_DIR}/assets/profile.json" VERSION_1="${CMAKE_CURRENT_SOURCE_DIR}/version-1.json")
