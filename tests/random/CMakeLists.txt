cutout_test(philox LABELS oclgrind)
