add_library(matte_scenes STATIC scene.c)
target_link_libraries(matte_scenes PUBLIC test_support)

cutout_test(edges LIBRARIES matte_scenes)
cutout_test(frames LIBRARIES matte_scenes)
cutout_test(shapes LIBRARIES matte_scenes LABELS oclgrind)
cutout_test(twins LIBRARIES matte_scenes LABELS oclgrind)
