if(NOT TARGET app_image)
    return()
endif()
pkg_check_modules(samples REQUIRED IMPORTED_TARGET libpng libjpeg libtiff-4 libwebp libwebpmux lcms2 jansson zlib)

add_library(test_samples STATIC samples.c)
target_link_libraries(test_samples PUBLIC app_image test_support PkgConfig::samples m)

foreach(name IN ITEMS colour files hints outlines reading refusals writing)
    cutout_test(${name} LIBRARIES test_samples)
endforeach()
