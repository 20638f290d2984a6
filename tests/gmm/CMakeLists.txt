cutout_test(sampling LABELS oclgrind)
cutout_test(known SOURCES helpers.c LABELS oclgrind)
cutout_test(twin SOURCES helpers.c plain.c)
cutout_test(fitting SOURCES helpers.c)
