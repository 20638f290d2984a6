add_library(segment_scenes STATIC scene.c)
target_link_libraries(segment_scenes PUBLIC test_support)

cutout_test(thresholds)
foreach(name detail guidance hints inputs refusals results)
    cutout_test(${name} LIBRARIES segment_scenes)
endforeach()
