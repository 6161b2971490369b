//go:build peers

// Loops that only move memory, and so bound how fast a job can be.

#pragma GCC optimize("unroll-loops") // cgo does not allow the flag

#include <string.h>

#include "peers.h"

// move_frame copies a sprite that is as large as the frame.
void move_frame(drawing *d) {
	for (int n = 0; n < d->place_count; n++)
		memcpy(d->frame.pix, d->sprites->pix, (size_t)d->sprites->width * d->sprites->height);
}

#ifdef __AVX512F__
typedef uint8_t vector __attribute__((vector_size(64), aligned(1)));
#else
typedef uint8_t vector __attribute__((vector_size(32), aligned(1)));
#endif

// move_expanded reads and writes as many bytes as an expansion, and computes nothing.
void move_expanded(expansion *e) {
	const vector *src = (vector *)e->src.pix;
	volatile vector *dst = (vector *)e->dst;
	size_t vectors = (size_t)e->src.width * e->src.height / sizeof(vector);
	for (int n = 0; n < e->count; n++)
		if (e->size == 2)
			for (size_t i = 0; i < vectors; i++) { vector v = src[i]; dst[2*i] = v; dst[2*i+1] = v; }
		else
			for (size_t i = 0; i < vectors; i++) { vector v = src[i]; dst[4*i] = v; dst[4*i+1] = v; dst[4*i+2] = v; dst[4*i+3] = v; }
}

// fill_expanded writes as many bytes as a scaled expansion.
void fill_expanded(expansion *e) {
	for (int n = 0; n < e->count; n++) {
		memset(e->dst, n + 1, (size_t)e->stride * e->src.height * e->scale);
		__asm__ volatile("" : : : "memory");
	}
}
