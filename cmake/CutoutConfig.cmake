# find_package(Cutout) gives the target Cutout::cutout.
include(CMakeFindDependencyMacro)
find_dependency(OpenCL)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/CutoutTargets.cmake)
