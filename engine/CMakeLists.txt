find_package(OpenCL REQUIRED)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS */*.c)
list(FILTER sources EXCLUDE REGEX "/engine/examples/[^/]*$")
add_library(cutout_engine STATIC ${sources})
add_library(Cutout::cutout ALIAS cutout_engine)
set_target_properties(cutout_engine PROPERTIES
    OUTPUT_NAME cutout
    EXPORT_NAME cutout
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    POSITION_INDEPENDENT_CODE ON)
target_include_directories(cutout_engine
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/kernels)
target_compile_definitions(cutout_engine PRIVATE CUTOUT_VERSION="${PROJECT_VERSION}")
target_compile_options(cutout_engine PRIVATE -fno-math-errno -fno-trapping-math) # lets loops vectorise; same results
target_link_libraries(cutout_engine PUBLIC OpenCL::OpenCL Threads::Threads m)

include(${PROJECT_SOURCE_DIR}/cmake/Profile.cmake)
cutout_embed_profile(cutout_engine ${PROJECT_SOURCE_DIR}/assets/profile.json)

# Headers in kernels/ hold the constants and structs that the host shares with its kernels.
file(GLOB kernels CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/kernels
     ${PROJECT_SOURCE_DIR}/kernels/*/*.cl ${PROJECT_SOURCE_DIR}/kernels/*/*.h)
list(TRANSFORM kernels REPLACE "^.+$" "\\0=${PROJECT_SOURCE_DIR}/kernels/\\0")
include(${PROJECT_SOURCE_DIR}/cmake/Random123.cmake)
cutout_random123_files(random123)
cutout_embed(cutout_engine cutout_kernel_files ${kernels} ${random123})
