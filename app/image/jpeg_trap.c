#include "image/jpeg_trap.h"

#include <jerror.h>

static void stop(j_common_ptr codec) {
    jpeg_trap *errors = (jpeg_trap *)codec->err;
    errors->manager.format_message(codec, errors->message);
    longjmp(errors->escape, 1);
}

// libjpeg only warns of lost data, and paints it grey. A missing end marker alone loses nothing.
static void judge_warning(j_common_ptr codec, int level) {
    const int code = level < 0 ? codec->err->msg_code : 0;
    ((jpeg_trap *)codec->err)->ran_out |= code == JWRN_JPEG_EOF;
    if (code == JWRN_HIT_MARKER || code == JWRN_MUST_RESYNC || code == JWRN_HUFF_BAD_CODE ||
        code == JWRN_ARITH_BAD_CODE)
        stop(codec);
}

struct jpeg_error_mgr *jpeg_trap_arm(jpeg_trap *errors) {
    jpeg_std_error(&errors->manager);
    errors->manager.error_exit = stop;
    errors->manager.emit_message = judge_warning;
    return &errors->manager;
}
