add_library(segment_scenes STATIC scene.c)
target_link_libraries(segment_scenes PUBLIC test_support)

cutout_test(thresholds)
cutout_test(detail LIBRARIES segment_scenes)
