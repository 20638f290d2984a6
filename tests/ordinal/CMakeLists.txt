cutout_test(known LABELS oclgrind)
cutout_test(twin)
