cutout_test(launch LABELS oclgrind)
cutout_test(threads)
cutout_test(buffers)
cutout_test(math LABELS oclgrind)
