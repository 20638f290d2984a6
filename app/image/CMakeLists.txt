find_package(PkgConfig REQUIRED)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET
    libpng libjpeg libwebp libwebpmux libwebpdemux libtiff-4 libexif lcms2 libisal jansson)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(app_image STATIC ${sources})
target_include_directories(app_image PUBLIC ..)
target_link_libraries(app_image PUBLIC Cutout::cutout PRIVATE PkgConfig::codecs m)
