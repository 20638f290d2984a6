cutout_test(launch LABELS oclgrind)
