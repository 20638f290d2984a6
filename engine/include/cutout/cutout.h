// cutout separates a photo's subject from its background. This header brings in the whole library.
#ifndef CUTOUT_CUTOUT_H
#define CUTOUT_CUTOUT_H

#include <cutout/bijection.h>
#include <cutout/buffer.h>
#include <cutout/context.h>
#include <cutout/device.h>
#include <cutout/diagnostics.h>
#include <cutout/gmm.h>
#include <cutout/image.h>
#include <cutout/kernel.h>
#include <cutout/matte.h>
#include <cutout/mcmc.h>
#include <cutout/ordinal.h>
#include <cutout/photo.h>
#include <cutout/preload.h>
#include <cutout/profile.h>
#include <cutout/random.h>
#include <cutout/sampler.h>
#include <cutout/segment.h>
#include <cutout/status.h>

#endif
