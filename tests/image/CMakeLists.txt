if(NOT TARGET app_image)
    return()
endif()
pkg_check_modules(samples REQUIRED IMPORTED_TARGET libpng libjpeg libtiff-4 libwebp libwebpmux lcms2 jansson zlib)

add_library(test_samples STATIC samples.c)
target_link_libraries(test_samples PUBLIC app_image test_support PkgConfig::samples m)

foreach(name IN ITEMS colour files hints outlines reading refusals writing)
    cutout_test(${name} LIBRARIES test_samples)
endforeach()

cutout_test(program LIBRARIES test_samples)
target_compile_definitions(test-image-program PRIVATE PROGRAM="$<TARGET_FILE:cutout>")
add_dependencies(test-image-program cutout)
