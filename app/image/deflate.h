// zlib streams through ISA-L, which is several times as fast as zlib at its fastest. A stream is made of pieces that
// know nothing of each other, so that each can have a core.
#ifndef APP_IMAGE_DEFLATE_H
#define APP_IMAGE_DEFLATE_H

#include "base/bytes.h"

#include <stdint.h>

// Starts as {0}.
typedef struct deflated_piece {
    byte_array bytes;
    size_t plain_size;
    uint32_t checksum; // of the plain bytes
} deflated_piece;

// Both fail only for lack of memory.
bool deflate_piece(const unsigned char *plain, size_t size, bool is_first, bool is_last, deflated_piece *piece);

// Ends the last piece with the checksum of all. Their bytes, in order, are then the stream.
bool deflate_seal(deflated_piece *pieces, size_t count);

// Frees an array from calloc(), which may be null, and its pieces.
void deflated_pieces_free(deflated_piece *pieces, size_t count);

#endif
