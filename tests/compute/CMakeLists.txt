cutout_test(launch LABELS oclgrind)
cutout_test(threads)
