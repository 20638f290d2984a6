cutout_test(thresholds)
