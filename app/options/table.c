#include "options/options.h"

#include "image/read.h"

#include <limits.h>

enum { FOR_PHOTOS = FOR_SEGMENT | FOR_BATCH | FOR_GUI };

const char *const option_group_titles[OPTION_GROUPS] = {
    "Hints", "Model", "Finishing", "Encoding", "Outputs", "Many photos", "Fitting", "General",
};

const char *const output_names[OUTPUT_KINDS + 1] = {"cutout", "mask", "alpha", "probability", "rle", "outline", NULL};

// In the order of cutout_threshold_update, cutout_edge and file_format.
static const char *const updates[] = {"auto", "never", "always", NULL};
static const char *const edges[] = {"auto", "hard", "full", NULL};
static const char *const formats[] = {"png", "jpeg", "webp", "tiff", NULL};

#define VALUE(kind, field) .type = (kind), .offset = offsetof(options, field)
#define IN(part, users) .group = (part), .commands = (users)

const option option_table[] = {
    {"trimap", "FILE", "black is background, white is the subject, grey or transparent is undecided",
     VALUE(OPTION_FILE, trimap), IN(GROUP_HINTS, FOR_PHOTOS)},
    {"trimap-values", "LEGEND", "what a trimap's values mean, as in bg=0,undecided=1,fg=2 or fg=#00ff00,bg=#ff0000",
     VALUE(OPTION_TEXT, trimap_values), IN(GROUP_HINTS, FOR_PHOTOS | FOR_CALIBRATE | FOR_EVAL)},
    {"box", "X,Y,W,H", "the subject lies inside this box, in pixels of the upright photo", VALUE(OPTION_BOX, box),
     IN(GROUP_HINTS, FOR_PHOTOS)},
    {"prior", "FILE", "a soft mask of any size, to be snapped to the photo's edges", VALUE(OPTION_FILE, prior),
     IN(GROUP_HINTS, FOR_PHOTOS)},
    {"edge-marks", "FILE", "white where there is hair or blur to be matted", VALUE(OPTION_FILE, edge_marks),
     IN(GROUP_HINTS, FOR_PHOTOS)},

    {"profile", "FILE", "use these fitted weights and thresholds in place of the built-in ones",
     VALUE(OPTION_FILE, profile), IN(GROUP_MODEL, FOR_PHOTOS | FOR_CALIBRATE)},
    {"update", NULL, "whether the labelled pixels update the thresholds", VALUE(OPTION_CHOICE, update),
     IN(GROUP_MODEL, FOR_PHOTOS), .initial = "auto", .choices = updates},
    {"thresholds", "LOW,HIGH", "fix the scores that part background, mixed and subject",
     VALUE(OPTION_THRESHOLDS, thresholds), IN(GROUP_MODEL, FOR_PHOTOS)},
    {"seed", "N", "seed of the random numbers", VALUE(OPTION_SEED, seed), IN(GROUP_MODEL, FOR_PHOTOS | FOR_CALIBRATE),
     .initial = "0"},

    {"keep-largest", NULL, "keep only the largest piece", VALUE(OPTION_SWITCH, keep_largest),
     IN(GROUP_FINISH, FOR_PHOTOS)},
    {"fill-holes", NULL, "fill the holes in the subject", VALUE(OPTION_SWITCH, fill_holes),
     IN(GROUP_FINISH, FOR_PHOTOS)},
    {"edge", NULL, "soften the edge where it is mixed, nowhere, or in the whole undecided area",
     VALUE(OPTION_CHOICE, edge), IN(GROUP_FINISH, FOR_PHOTOS), .initial = "auto", .choices = edges},
    {"invert", NULL, "keep the background and remove the subject", VALUE(OPTION_SWITCH, invert),
     IN(GROUP_FINISH, FOR_PHOTOS)},
    {"grow", "PIXELS", "move the edge outwards", VALUE(OPTION_INTEGER, grow), IN(GROUP_FINISH, FOR_PHOTOS),
     .most = CUTOUT_MAX_RADIUS},
    {"shrink", "PIXELS", "move the edge inwards", VALUE(OPTION_INTEGER, shrink), IN(GROUP_FINISH, FOR_PHOTOS),
     .most = CUTOUT_MAX_RADIUS},
    {"feather", "PIXELS", "blur the edge", VALUE(OPTION_REAL, feather), IN(GROUP_FINISH, FOR_PHOTOS),
     .most = CUTOUT_MAX_RADIUS},
    {"crop", NULL, "crop to the subject", VALUE(OPTION_SWITCH, crop), IN(GROUP_FINISH, FOR_PHOTOS)},
    {"margin", "PIXELS", "the room that --crop and --canvas leave round the subject", VALUE(OPTION_INTEGER, margin),
     IN(GROUP_FINISH, FOR_PHOTOS), .most = CUTOUT_MAX_MARGIN},
    {"canvas", "WxH", "centre the subject on a canvas of this size, scaled down to fit", VALUE(OPTION_SIZE, canvas),
     IN(GROUP_FINISH, FOR_PHOTOS), .least = 1, .most = CUTOUT_MAX_CANVAS},
    {"background", "'#rrggbb'|blur|FILE", "put the subject on a colour, its own blurred background, or a picture",
     VALUE(OPTION_BACKGROUND, background), IN(GROUP_FINISH, FOR_PHOTOS)},
    {"blur", "PIXELS", "the radius of --background blur (default: by the photo's size)", VALUE(OPTION_REAL, blur),
     IN(GROUP_FINISH, FOR_PHOTOS), .most = CUTOUT_MAX_RADIUS},

    {"format", NULL, "the format of cutouts that are not given a name", VALUE(OPTION_CHOICE, format),
     IN(GROUP_ENCODING, FOR_PHOTOS), .initial = "png", .choices = formats},
    {"quality", "1..100", "the quality of JPEG and WebP (default: 95 for JPEG, lossless for WebP)",
     VALUE(OPTION_INTEGER, quality), IN(GROUP_ENCODING, FOR_PHOTOS), .most = 100},

    {"output", "CUTOUT", "write the cutout: .png, .webp, .tiff or .jpg (default: NAME.cutout.png beside the photo)",
     VALUE(OPTION_FILE, outputs[OUTPUT_CUTOUT]), IN(GROUP_OUTPUTS, FOR_SEGMENT | FOR_GUI), .letter = 'o'},
    {"output", "DIR", "the folder for the results", VALUE(OPTION_FOLDER, outputs[OUTPUT_CUTOUT]),
     IN(GROUP_OUTPUTS, FOR_BATCH), .letter = 'o'},
    {"output", "FILE", "write the merged report", VALUE(OPTION_FILE, outputs[OUTPUT_CUTOUT]),
     IN(GROUP_OUTPUTS, FOR_REPORT), .letter = 'o'},
    {"output", "PROFILE", "write the profile", VALUE(OPTION_FILE, outputs[OUTPUT_CUTOUT]),
     IN(GROUP_OUTPUTS, FOR_CALIBRATE), .letter = 'o'},
    {"mask", "FILE", "write the mask, black and white", VALUE(OPTION_FILE, outputs[OUTPUT_MASK]),
     IN(GROUP_OUTPUTS, FOR_SEGMENT)},
    {"alpha", "FILE", "write the alpha matte, in grey", VALUE(OPTION_FILE, outputs[OUTPUT_ALPHA]),
     IN(GROUP_OUTPUTS, FOR_SEGMENT)},
    {"probability", "FILE", "write each pixel's probability of being the subject, in grey",
     VALUE(OPTION_FILE, outputs[OUTPUT_PROBABILITY]), IN(GROUP_OUTPUTS, FOR_SEGMENT)},
    {"rle", "FILE", "write the mask in COCO's run-length encoding", VALUE(OPTION_FILE, outputs[OUTPUT_RLE]),
     IN(GROUP_OUTPUTS, FOR_SEGMENT)},
    {"outline", "FILE", "write the mask's outline as SVG paths", VALUE(OPTION_FILE, outputs[OUTPUT_OUTLINE]),
     IN(GROUP_OUTPUTS, FOR_SEGMENT)},
    {"write", "KIND,...", "what to write for each photo", VALUE(OPTION_CHOICES, write), IN(GROUP_OUTPUTS, FOR_BATCH),
     .initial = "cutout", .choices = output_names},
    {"report", "FILE", "write a line of JSON for each photo", VALUE(OPTION_FILE, report), IN(GROUP_OUTPUTS, FOR_BATCH)},
    {"report", "FILE", "order a folder by this report of a batch, least confident first", VALUE(OPTION_FILE, report),
     IN(GROUP_OUTPUTS, FOR_GUI)},
    {"sheet", "FILE", "write an HTML contact sheet, least confident first", VALUE(OPTION_FILE, sheet),
     IN(GROUP_OUTPUTS, FOR_BATCH | FOR_REPORT)},
    {"thumbnails", "N", "how many photos the contact sheet pictures; the rest are listed",
     VALUE(OPTION_INTEGER, thumbnails), IN(GROUP_OUTPUTS, FOR_BATCH | FOR_REPORT), .initial = "200", .most = 10000},
    {"draws", "FILE", "write the posterior's draws, as a line of JSON for each parameter", VALUE(OPTION_FILE, draws),
     IN(GROUP_OUTPUTS, FOR_CALIBRATE)},
    {"json", NULL, "print the result as JSON", VALUE(OPTION_SWITCH, json),
     IN(GROUP_OUTPUTS, FOR_SEGMENT | FOR_EVAL | FOR_REPORT | FOR_DEVICES)},

    {"list", "FILE", "take the photos from a list of paths, or of JSON lines with options for each",
     VALUE(OPTION_FILE, list), IN(GROUP_BATCH, FOR_BATCH)},
    {"coco", "FILE", "give each box of a COCO file a mask; INPUT is the folder of its photos", VALUE(OPTION_FILE, coco),
     IN(GROUP_BATCH, FOR_BATCH)},
    {"trimaps", "DIR", "a trimap for each photo, paired by name", VALUE(OPTION_FOLDER, trimaps),
     IN(GROUP_BATCH, FOR_BATCH | FOR_GUI | FOR_CALIBRATE | FOR_EVAL)},
    {"priors", "DIR", "a prior for each photo, paired by name", VALUE(OPTION_FOLDER, priors),
     IN(GROUP_BATCH, FOR_BATCH | FOR_CALIBRATE)},
    {"truth", "DIR", "the true masks or mattes, paired by name", VALUE(OPTION_FOLDER, truth),
     IN(GROUP_BATCH, FOR_CALIBRATE | FOR_EVAL)},
    {"sets", "FILE", "learn from several sets: lines of JSON with images, truth, trimaps and priors",
     VALUE(OPTION_FILE, sets), IN(GROUP_BATCH, FOR_CALIBRATE)},
    {"resume", NULL, "skip the photos whose results are up to date", VALUE(OPTION_SWITCH, resume),
     IN(GROUP_BATCH, FOR_BATCH)},
    {"shard", "I/N", "do only part I of N, counting from 0", VALUE(OPTION_SHARD, shard), IN(GROUP_BATCH, FOR_BATCH),
     .initial = "0/1"},
    {"jobs", "N", "photos in progress at once (default: by the number of cores)", VALUE(OPTION_INTEGER, jobs),
     IN(GROUP_BATCH, FOR_BATCH), .least = 1, .most = 1024, .letter = 'j'},
    {"memory", "MB", "start fewer photos at once to stay near this much (default: half of what there is)",
     VALUE(OPTION_INTEGER, memory), IN(GROUP_BATCH, FOR_BATCH), .least = 1, .most = INT_MAX},
    {"timeout", "SECONDS", "give a device up as lost when it makes no progress for this long",
     VALUE(OPTION_INTEGER, timeout), IN(GROUP_BATCH, FOR_BATCH), .initial = "300", .least = 1, .most = 1000000},

    {"weak-prior", NULL, "fit the weights afresh, not near the profile's", VALUE(OPTION_SWITCH, weak_prior),
     IN(GROUP_FITTING, FOR_CALIBRATE)},
    {"prior-sd", "X", "how far each cue may move the score (default: 0.1, or 1 with --weak-prior)",
     VALUE(OPTION_REAL, prior_sd), IN(GROUP_FITTING, FOR_CALIBRATE), .least = 0.001, .most = 100},
    {"rows", "N", "pixels to learn from, shared between the photos", VALUE(OPTION_INTEGER, rows),
     IN(GROUP_FITTING, FOR_CALIBRATE), .initial = "200000", .least = 100, .most = 10000000},
    {"samples", "N", "draws from each of the four chains", VALUE(OPTION_INTEGER, samples),
     IN(GROUP_FITTING, FOR_CALIBRATE), .initial = "1000", .least = 10, .most = 100000},

    {"device", "gpu|cpu|N", "the OpenCL device (default: the best)", VALUE(OPTION_DEVICE, device),
     IN(GROUP_GENERAL, FOR_SEGMENT | FOR_GUI | FOR_CALIBRATE | FOR_DEVICES)},
    {"device", "gpu|cpu|all|N,...", "the OpenCL devices; all is every GPU, or else every device (default: the best)",
     VALUE(OPTION_DEVICE, device), IN(GROUP_GENERAL, FOR_BATCH)},
    {"max-pixels", "N", "refuse larger pictures", VALUE(OPTION_INTEGER, max_pixels),
     IN(GROUP_GENERAL, FOR_PHOTOS | FOR_CALIBRATE | FOR_EVAL), .initial = "250000000", .least = 1, .most = INT_MAX},
    {"force", NULL, "replace outputs that exist", VALUE(OPTION_SWITCH, force),
     IN(GROUP_GENERAL, FOR_PHOTOS | FOR_CALIBRATE | FOR_REPORT), .letter = 'f'},
    {"quiet", NULL, "print only results and errors", VALUE(OPTION_SWITCH, quiet), IN(GROUP_GENERAL, FOR_ALL),
     .letter = 'q'},
    {"help", NULL, "print this help", VALUE(OPTION_SWITCH, help), IN(GROUP_GENERAL, FOR_ALL), .letter = 'h'},
    {"version", NULL, "print the version", VALUE(OPTION_SWITCH, version), IN(GROUP_GENERAL, FOR_ALL)},
    {NULL},
};

_Static_assert(sizeof option_table / sizeof *option_table <= MAX_OPTIONS, "raise MAX_OPTIONS");
_Static_assert(DEFAULT_MAX_PIXELS == 250000000, "the default of --max-pixels");
