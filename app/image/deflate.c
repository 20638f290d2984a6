#include "image/deflate.h"

#include <isa-l/igzip_lib.h>
#include <zlib.h>

#include <arpa/inet.h>
#include <stdlib.h>

enum { OPENING_BYTES = 12, CHUNK_BYTES = 1 << 16 };

static const unsigned char zlib_header[] = {0x78, 0x01};

typedef struct deflater {
    struct isal_zstream stream;
    unsigned char tables[ISAL_DEF_LVL1_DEFAULT];
    unsigned char chunk[CHUNK_BYTES];
} deflater;

// Ends on a byte's edge: with a flush, or with the stream's last block.
static bool feed(deflater *work, const unsigned char *plain, size_t size, bool is_last, byte_array *out) {
    struct isal_zstream *stream = &work->stream;
    stream->next_in = (unsigned char *)plain;
    stream->avail_in = (uint32_t)size;
    stream->end_of_stream = is_last;
    stream->flush = is_last ? NO_FLUSH : SYNC_FLUSH;
    do {
        stream->next_out = work->chunk;
        stream->avail_out = CHUNK_BYTES;
        if (isal_deflate(stream) != COMP_OK || !bytes_append(out, work->chunk, CHUNK_BYTES - stream->avail_out))
            return false;
    } while (is_last ? stream->internal_state.state != ZSTATE_END : stream->avail_in || !stream->avail_out);
    return true;
}

bool deflate_piece(const unsigned char *plain, size_t size, bool is_first, bool is_last, deflated_piece *piece) {
    deflater *work = calloc(1, sizeof *work);
    if (!work)
        return false;
    isal_deflate_init(&work->stream);
    work->stream.level = 1;
    work->stream.level_buf = work->tables;
    work->stream.level_buf_size = sizeof work->tables;
    piece->plain_size = size;
    piece->checksum = isal_adler32(1, plain, size);
    // When ISA-L 2.30's main loop starts a stream, it hashes an address in place of the third byte, and about one file
    // in 2,000 comes out with other bytes. A flush of too few bytes for that loop starts the stream without it.
    const size_t opening = size > OPENING_BYTES ? OPENING_BYTES : 0;
    const bool done = (!is_first || bytes_append(&piece->bytes, zlib_header, sizeof zlib_header)) &&
                      (!opening || feed(work, plain, opening, false, &piece->bytes)) &&
                      feed(work, plain + opening, size - opening, is_last, &piece->bytes);
    free(work);
    return done;
}

bool deflate_seal(deflated_piece *pieces, size_t count) {
    uLong checksum = pieces[0].checksum;
    for (size_t i = 1; i < count; i++)
        checksum = adler32_combine(checksum, pieces[i].checksum, (z_off_t)pieces[i].plain_size);
    const uint32_t big_endian = htonl((uint32_t)checksum);
    return bytes_append(&pieces[count - 1].bytes, &big_endian, sizeof big_endian);
}

void deflated_pieces_free(deflated_piece *pieces, size_t count) {
    for (size_t i = 0; pieces && i < count; i++)
        bytes_free(&pieces[i].bytes);
    free(pieces);
}
