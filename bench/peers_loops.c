//go:build peers

// The obvious C loops, for the compiler to do its best with, and the loops that
// only move memory.

#pragma GCC optimize("unroll-loops") // cgo does not allow the flag

#include <string.h>

#include "peers.h"

#define ROWS(statement) \
	for (int y = 0; y < height; y++, dst += dst_stride, src += src_stride) \
		for (int x = 0; x < width; x++) { statement; }

static void draw_rows(uint8_t *restrict dst, int dst_stride, const uint8_t *restrict src, int src_stride,
		int width, int height, int keyed, int flip, const uint8_t *restrict remap, const uint8_t *restrict table) {
	if (flip || (remap && table))
		ROWS(int s = src[flip ? width - 1 - x : x];
			if (keyed && !s) continue;
			if (remap) s = remap[s];
			dst[x] = table ? table[s << 8 | dst[x]] : s)
	else if (keyed && table) ROWS(if (src[x]) dst[x] = table[src[x] << 8 | dst[x]])
	else if (keyed && remap) ROWS(if (src[x]) dst[x] = remap[src[x]])
	else if (keyed) ROWS(if (src[x]) dst[x] = src[x])
	else if (table) ROWS(dst[x] = table[src[x] << 8 | dst[x]])
	else if (remap) ROWS(dst[x] = remap[src[x]])
	else ROWS(dst[x] = src[x])
}

static int max(int a, int b) { return a > b ? a : b; }

void loop_draw(batch *b) {
	for (place *p = b->places; p < b->places + b->place_count; p++) {
		picture s = b->sprites[p->sprite], f = b->frame;
		int left = max(-p->x, 0), right = max(p->x + s.width - f.width, 0);
		int top = max(-p->y, 0), bottom = max(p->y + s.height - f.height, 0);
		draw_rows(f.pix + (p->y + top) * f.stride + p->x + left, f.stride,
			s.pix + top * s.stride + (b->flip ? right : left), s.stride,
			s.width - left - right, s.height - top - bottom,
			b->keyed, b->flip, b->remap, b->tables ? b->tables[p->table] : 0);
	}
}

// loop_move copies a sprite that is as large as the frame.
void loop_move(batch *b) {
	for (int n = 0; n < b->place_count; n++)
		memcpy(b->frame.pix, b->sprites->pix, (size_t)b->sprites->width * b->sprites->height);
}

#define EACH_ROW(type, statement) \
	for (int n = 0; n < f->count; n++) \
		for (int y = 0, width = f->src.width; y < f->src.height; y++) { \
			type *restrict dst = (type *)(f->dst + (size_t)y * f->stride); \
			const uint8_t *restrict src = f->src.pix + (size_t)y * f->src.stride; \
			int x = 0; \
			statement; \
		}

void loop_expand(frames *f) {
	const uint32_t *restrict colors = f->colors;
	if (f->size == 2) EACH_ROW(uint16_t, for (; x < width; x++) dst[x] = colors[src[x]])
	else EACH_ROW(uint32_t, for (; x < width; x++) dst[x] = colors[src[x]])
}

// loop_expand_arithmetic knows the default palette, so the compiler vectorises it.
void loop_expand_arithmetic(frames *f) {
	EACH_ROW(uint16_t, for (; x < width; x++) dst[x] = src[x] | src[x] << 8)
}

// Assembly, because the compiler would turn MMX intrinsics into SSE.
#define MMX8(from, to) \
	"movq " #from "(%1), %%mm0; movq %%mm0, %%mm1; punpcklbw %%mm0, %%mm0; punpckhbw %%mm1, %%mm1;" \
	"movq %%mm0, " #to "(%0); movq %%mm1, 8+" #to "(%0);"

void loop_expand_mmx(frames *f) {
	EACH_ROW(uint16_t,
		for (; x + 32 <= width; x += 32)
			__asm__ volatile(MMX8(0, 0) MMX8(8, 16) MMX8(16, 32) MMX8(24, 48) : : "r"(dst + x), "r"(src + x) : "mm0", "mm1", "memory");
		for (; x < width; x++) dst[x] = src[x] | src[x] << 8)
	__asm__ volatile("emms");
}

#ifdef __AVX512F__
typedef uint8_t vector __attribute__((vector_size(64), aligned(1)));
#else
typedef uint8_t vector __attribute__((vector_size(32), aligned(1)));
#endif

// loop_widen reads and writes as many bytes as an expansion, and computes nothing.
void loop_widen(frames *f) {
	const vector *src = (vector *)f->src.pix;
	volatile vector *dst = (vector *)f->dst;
	size_t vectors = (size_t)f->src.width * f->src.height / sizeof(vector);
	for (int n = 0; n < f->count; n++)
		if (f->size == 2)
			for (size_t i = 0; i < vectors; i++) { vector v = src[i]; dst[2*i] = v; dst[2*i+1] = v; }
		else
			for (size_t i = 0; i < vectors; i++) { vector v = src[i]; dst[4*i] = v; dst[4*i+1] = v; dst[4*i+2] = v; dst[4*i+3] = v; }
}

// loop_fill writes as many bytes as a scaled expansion.
void loop_fill(frames *f) {
	for (int n = 0; n < f->count; n++) {
		memset(f->dst, n + 1, (size_t)f->stride * f->src.height * f->scale);
		__asm__ volatile("" : : : "memory");
	}
}
