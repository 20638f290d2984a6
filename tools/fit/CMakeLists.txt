add_library(lessons MODULE EXCLUDE_FROM_ALL lessons.c)
target_include_directories(lessons PRIVATE ${PROJECT_SOURCE_DIR}/engine ${PROJECT_SOURCE_DIR}/kernels)
target_link_libraries(lessons PRIVATE Cutout::cutout)
set_target_properties(lessons PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# The scripts call these too, and nothing in lessons.c draws them out of the archive.
foreach(function cutout_observe cutout_cue_name cutout_prepare_process)
    target_link_options(lessons PRIVATE LINKER:--undefined=${function})
endforeach()
