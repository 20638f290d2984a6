pkg_check_modules(codecs REQUIRED IMPORTED_TARGET
    libpng libjpeg libwebp libwebpmux libwebpdemux libtiff-4 libexif lcms2 libisal zlib)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(app_image STATIC ${sources})
target_link_libraries(app_image PUBLIC app_base PRIVATE PkgConfig::codecs m)
