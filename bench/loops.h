// The C loops: what a good programmer gets from a compiler, without intrinsics.
//
// Each is written once, as an inline function whose operation and sizes are
// constants. LOOPS lists the combinations that become functions of their own,
// and each form_*.c compiles them all with its own options, because no one set
// of options is fastest for every loop.

// Otherwise GCC turns short loops into calls. LIBC asks for those calls.
#pragma GCC optimize("no-tree-loop-distribute-patterns")

#include "peers.h"

// A form may keep the loop over a row rolled. GCC otherwise unrolls a short
// one before it tries to vectorise it, and then often fails to.
#ifndef ROW_PRAGMA
#define ROW_PRAGMA
#endif

#define INLINE static inline __attribute__((always_inline))

INLINE int min(int a, int b) { return a < b ? a : b; }
INLINE int max(int a, int b) { return a > b ? a : b; }

// The next three blend indices of the default palette, whose bit fields mix independently.

// alpha_field mixes one field of two pixels at once. No sum overflows its byte.
INLINE uint16_t alpha_field(uint16_t s, uint16_t d, int shift, uint16_t tops) {
	uint16_t from = d >> shift & tops, to = s >> shift & tops;
	return ((uint16_t)((from << 4) + 5 * (uint16_t)(to - from) + 0x0808) >> 4 & tops) << shift;
}

// alpha_pair exists because x86 shifts and multiplies vectors of words, but not of bytes.
INLINE uint16_t alpha_pair(int op, uint16_t s, uint16_t d) {
	uint16_t mixed = alpha_field(s, d, 5, 0x0707) | alpha_field(s, d, 3, 0x0303) | alpha_field(s, d, 0, 0x0707);
	uint16_t hidden = (s & 0x00ff ? 0 : 0x00ff) | (s & 0xff00 ? 0 : 0xff00);
	return op & MASK ? mixed ^ ((mixed ^ d) & hidden) : mixed;
}

INLINE uint8_t saturate_field(int op, uint8_t s, uint8_t d, uint8_t field) {
	uint8_t a = s & field, b = d & field, room = op & ADD ? field - b : b;
	a = a < room ? a : room;
	return op & ADD ? b + a : b - a;
}

typedef uint16_t pair __attribute__((aligned(1), may_alias));

INLINE void alpha_row(int op, uint8_t *restrict dst, const uint8_t *restrict src, int width) {
	ROW_PRAGMA
	for (ptrdiff_t x = 0; x < width / 2; x++) {
		uint16_t s = op & FLIP ? __builtin_bswap16(((pair *)(src + width))[-1 - x]) : ((pair *)src)[x];
		((pair *)dst)[x] = alpha_pair(op, s, ((pair *)dst)[x]);
	}
	if (width & 1) dst[width - 1] = alpha_pair(op, src[op & FLIP ? 0 : width - 1], dst[width - 1]);
}

INLINE void draw_rect(int op, uint8_t *restrict dst, ptrdiff_t dst_stride, const uint8_t *restrict src, ptrdiff_t src_stride,
		int width, int height, const uint8_t *restrict table, int live_bits) {
	for (int y = 0; y < height; y++, dst += dst_stride, src += src_stride) {
		if (op == LIBC) {
			__builtin_memcpy(dst, src, width);
			continue;
		}
		if (op & ALPHA) {
			alpha_row(op, dst, src, width);
			continue;
		}
		ROW_PRAGMA
		for (ptrdiff_t x = 0; x < width; x++) {
			uint8_t s = src[op & FLIP ? width - 1 - x : x], d = dst[x], hidden = -(s == 0), low = (1 << live_bits) - 1;
			if (op & KEY && !s) continue;
			if (op & REMAP) s = table[s];
			if (op & BLEND) s = (table + ((size_t)s << 8))[d];
			if (op & LIVE) s = (table + ((size_t)(s & low) << live_bits))[d & low];
			if (op & (ADD | SUBTRACT)) s = saturate_field(op, s, d, 0xe0) | saturate_field(op, s, d, 0x18) | saturate_field(op, s, d, 0x07);
			if (op & MASK) s = op & ~(MASK | FLIP) ? s ^ ((s ^ d) & hidden) : s | (d & hidden);
			dst[x] = s;
		}
	}
}

INLINE const uint8_t *table_for(int op, const lookups *l, int number) {
	return op & REMAP ? l->remaps + (number << 8) : op & BLEND ? l->blends + (number << 16) : l->live;
}

static const loop *find(const char *job, int op);

// draw_sprites leaves those that cross an edge to the loop for any size.
INLINE void draw_sprites(const drawing *work, int op, int width, int height, int live_bits) {
	const drawing d = *work;
	const picture f = d.frame;
	const loop *any_size = width ? find("sprites", op) : NULL;
	for (place *p = d.places; p < d.places + d.place_count; p++) {
		picture s = d.sprites[p->sprite];
		const uint8_t *table = table_for(op, &d.lookups, p->table);
		if (!width) {
			int left = max(-p->x, 0), right = max(p->x + s.width - f.width, 0);
			int top = max(-p->y, 0), bottom = max(p->y + s.height - f.height, 0);
			if (left + right >= s.width) continue;
			draw_rect(op, f.pix + (p->y + top) * f.stride + p->x + left, f.stride, s.pix + top * s.stride + (op & FLIP ? right : left),
				s.stride, s.width - left - right, s.height - top - bottom, table, live_bits);
		} else if ((unsigned)p->x <= (unsigned)(f.width - width) && (unsigned)p->y <= (unsigned)(f.height - height)) {
			draw_rect(op, f.pix + p->y * f.stride + p->x, f.stride, s.pix, s.stride, width, height, table, live_bits);
		} else {
			drawing one = *work;
			one.places = p, one.place_count = 1;
			any_size->run(&one);
		}
	}
}

INLINE void sprites(const drawing *d, int op, int width, int height) {
	if (!(op & LIVE)) draw_sprites(d, op, width, height, 0);
	else if (d->lookups.live_bits == 4) draw_sprites(d, op, width, height, 4);
	else if (d->lookups.live_bits == 5) draw_sprites(d, op, width, height, 5);
	else draw_sprites(d, op, width, height, 6);
}

INLINE void spans(const drawing *work, int op, int, int) {
	const drawing d = *work;
	for (place *p = d.places; p < d.places + d.place_count; p++) {
		picture s = d.sprites[p->sprite];
		draw_rect(op, d.frame.pix + p->y * d.frame.stride + p->x, 0, s.pix, 0, s.width, 1, table_for(op, &d.lookups, 0), 0);
	}
}

// tiles draws into the frame's border instead of clipping. FLIP lets each cell choose its flips.
INLINE void tiles(const layer *work, int op, int width, int height) {
	const layer l = *work;
	const cell *c = l.cells;
	ptrdiff_t stride = l.frame.stride;
	for (int row = 0; row < l.rows; row++) {
		uint8_t *dst = l.frame.pix + (row * height - l.scroll_y) * stride - l.scroll_x;
		for (int column = 0; column < l.columns; column++, c++, dst += width) {
			const uint8_t *src = l.tiles + c->number * width * height, *table = table_for(op, &l.lookups, op & REMAP ? c->bank : 0);
			ptrdiff_t step = width;
			if (op & FLIP && c->flips & 2) src += (height - 1) * width, step = -width;
			if (op & FLIP && c->flips & 1) draw_rect(op, dst, stride, src, step, width, height, table, 0);
			else draw_rect(op & ~FLIP, dst, stride, src, step, width, height, table, 0);
		}
	}
}

INLINE void fills(const filling *work, int op, int, int) {
	const filling f = *work;
	const uint8_t *restrict over = f.blend_row;
	for (rectangle *r = f.rects; r < f.rects + f.count; r++) {
		int left = max(r->left, 0), width = min(r->right, f.frame.width) - left;
		int top = max(r->top, 0), height = min(r->bottom, f.frame.height) - top;
		if (width <= 0) continue;
		if (width == f.frame.stride) width *= height, height = 1;
		uint8_t *restrict dst = f.frame.pix + top * f.frame.stride + left;
		for (int y = 0; y < height; y++, dst += f.frame.stride)
			if (op & LIBC) __builtin_memset(dst, f.index, width);
			else for (int x = 0; x < width; x++) dst[x] = op & BLEND ? over[dst[x]] : f.index;
	}
}

// stretches samples each source row once, and then draws it as often as it shows.
// It clips on the right and at the bottom only.
INLINE void stretches(const drawing *work, int op, int scale, int) {
	const drawing d = *work;
	const picture f = d.frame;
	int columns[f.width];
	uint8_t sampled[f.width + scale];
	for (place *p = d.places; p < d.places + d.place_count; p++) {
		picture s = d.sprites[p->sprite];
		int full_width = s.width * d.percent / 100, width = min(full_width, f.width - p->x);
		int full_height = s.height * d.percent / 100, height = min(full_height, f.height - p->y);
		if (width <= 0 || height <= 0) continue;
		// Fixed point, rounded up so that exact boundaries fall on the right side.
		int64_t step_x = ((int64_t)s.width << 32) / full_width + 1, step_y = ((int64_t)s.height << 32) / full_height + 1;
		for (int x = 0; x < width && !scale; x++) columns[x] = (x * step_x + step_x / 2 + 1) >> 32;
		for (int y = 0, last = -1; y < height; y++) {
			int row = (y * step_y + step_y / 2 + 1) >> 32;
			const uint8_t *restrict src = s.pix + row * s.stride;
			if (row != last && scale)
				for (int x = 0; x < (width + scale - 1) / scale; x++)
					for (int i = 0; i < scale; i++) sampled[x * scale + i] = src[x];
			else if (row != last)
				for (int x = 0; x < width; x++) sampled[x] = src[columns[x]];
			last = row;
			draw_rect(op, f.pix + (p->y + y) * f.stride + p->x, 0, sampled, 0, width, 1, NULL, 0);
		}
	}
}

// default_color computes what the other palettes look up, which lets the compiler vectorise.
INLINE uint32_t default_color(uint8_t index, int size) {
	uint16_t rgb565 = index | index << 8;
	uint8_t r = (index & 0xf8) | index >> 5, g = index << 5 | (index >> 3 & 0x1c) | (index >> 1 & 3), b = index << 3 | (index >> 2 & 7);
	return size == 2 ? rgb565 : (uint16_t)(r | g << 8) | (uint32_t)(uint16_t)(b | 0xff00) << 16;
}

INLINE void expand_row(int op, void *restrict dst, const uint8_t *restrict src, const uint32_t *restrict colors, int width, int size, int scale) {
	uint16_t *dst16 = dst;
	uint32_t *dst32 = dst;
	for (ptrdiff_t x = 0; x < width; x++) {
		if (op & KEY && !src[x]) continue;
		uint32_t color = op & DEFAULT_PALETTE ? default_color(src[x], size) : colors[src[x]];
		if (op & MASK) color ^= (color ^ (size == 2 ? dst16[x] : dst32[x])) & -(src[x] == 0);
		for (int i = 0; i < scale; i++)
			if (size == 2) dst16[x * scale + i] = color;
			else dst32[x * scale + i] = color;
	}
}

INLINE void expansions(const expansion *work, int op, int size, int scale) {
	const expansion e = *work;
	for (int n = 0; n < e.count; n++)
		for (ptrdiff_t y = 0; y < e.src.height; y++) {
			uint8_t *dst = e.dst + y * scale * e.stride;
			expand_row(op, dst, e.src.pix + y * e.src.stride, e.colors, e.src.width, size, scale);
			for (int i = 1; i < scale; i++) __builtin_memcpy(dst + i * e.stride, dst, e.src.width * scale * size);
		}
}

INLINE void lights(const lighting *work, int, int, int) {
	const lighting l = *work;
	uint8_t *restrict dst = l.dst;
	for (int start = 0; start < l.pixels; start += l.span)
		for (int x = start; x < start + l.span; x++) dst[x] = l.levels[l.light[x] << 8 | l.texture[x]];
}

// mixes builds the same table as the Go function mixHalves. With the index in
// the distance's low bits, the search is a minimum, which vectorises.
INLINE void mixes(const mixing *m, int, int, int) {
	int channels[3][256];
	for (int i = 0; i < 3 * 256; i++) channels[i % 3][i / 3] = m->rgba[i / 3 * 4 + i % 3];
	for (int s = 0; s < 256; s++)
		for (int d = 0; d <= s; d++) {
			int mixed[3], is_s = s != 0, is_d = d != 0, least = INT32_MAX;
			for (int c = 0; c < 3; c++) {
				mixed[c] = (channels[c][s] + channels[c][d] + 1) / 2;
				is_s &= mixed[c] == channels[c][s], is_d &= mixed[c] == channels[c][d];
			}
			for (int i = 1; i < 256; i++) {
				int r = channels[0][i] - mixed[0], g = channels[1][i] - mixed[1], b = channels[2][i] - mixed[2];
				least = min(least, (r * r + g * g + b * b) << 8 | i);
			}
			m->table[s << 8 | d] = is_d ? d : is_s ? s : least;
			m->table[d << 8 | s] = is_s ? s : is_d ? d : least;
		}
}

#include "soft.h"
#include "sample_loops.h"

// Each X(job, name, op, a, b) is a function.
#define KEYED(X, job, name, op, a, b) X(job, name##_key, op | KEY, a, b) X(job, name##_mask, op | MASK, a, b)
#define BLENDS(X, job, name, op, a, b) \
	X(job, name##_blend, op | BLEND, a, b) X(job, name##_key_blend, op | KEY | BLEND, a, b) X(job, name##_alpha, op | MASK | ALPHA, a, b)
#define COMMON(X, job, name, op, a, b) \
	KEYED(X, job, name, op, a, b) KEYED(X, job, name##_remap, op | REMAP, a, b) BLENDS(X, job, name, op, a, b)
#define SPRITES(X, w, h) X(sprites, copy, LIBC, w, h) COMMON(X, sprites, plain, 0, w, h)
#define TILES(X, w, h) \
	X(tiles, copy, LIBC, w, h) X(tiles, mask, MASK, w, h) X(tiles, flip, MASK | FLIP, w, h) \
	KEYED(X, tiles, banked, FLIP | REMAP, w, h) BLENDS(X, tiles, plain, 0, w, h)
#define SCALE(X, size, scale) X(expansions, any, 0, size, scale) X(expansions, default, DEFAULT_PALETTE, size, scale)
#define EXPANSIONS(X, size) \
	SCALE(X, size, 1) SCALE(X, size, 2) SCALE(X, size, 3) SCALE(X, size, 4) SCALE(X, size, 5) SCALE(X, size, 6) \
	KEYED(X, expansions, any, 0, size, 1) KEYED(X, expansions, default, DEFAULT_PALETTE, size, 1)
#define LOOPS(X) \
	SPRITES(X, 0, 0) SPRITES(X, 4, 8) SPRITES(X, 8, 8) SPRITES(X, 16, 16) SPRITES(X, 32, 32) SPRITES(X, 64, 64) \
	X(sprites, bytes, 0, 0, 0) X(sprites, flip, FLIP, 0, 0) X(sprites, remap, REMAP, 0, 0) X(sprites, alpha, ALPHA, 0, 0) \
	X(sprites, add, MASK | ADD, 0, 0) X(sprites, subtract, MASK | SUBTRACT, 0, 0) COMMON(X, sprites, flip, FLIP, 0, 0) \
	KEYED(X, sprites, live, LIVE, 0, 0) KEYED(X, sprites, live, LIVE, 8, 8) KEYED(X, sprites, live, LIVE, 16, 16) \
	COMMON(X, spans, plain, 0, 0, 0) \
	TILES(X, 8, 8) TILES(X, 16, 16) TILES(X, 32, 32) TILES(X, 12, 12) TILES(X, 24, 16) \
	SAMPLING(X) \
	X(fills, bytes, 0, 0, 0) X(fills, memset, LIBC, 0, 0) X(fills, blend, BLEND, 0, 0) \
	KEYED(X, stretches, any, 0, 0, 0) X(stretches, whole, MASK, 2, 2) X(stretches, whole, MASK, 3, 3) \
	X(soft_sprites, blend, BLEND, 0, 0) X(soft_sprites, key_blend, KEY | BLEND, 0, 0) \
	EXPANSIONS(X, 2) EXPANSIONS(X, 4) X(lights, any, 0, 0, 0) X(mixes, any, 0, 0, 0)

#define DEFINE(job, name, op, a, b) static void job##_##name##_##a##_##b(const void *work) { job(work, op, a, b); }
#define LIST(job, name, op, a, b) {#job, op, {a, b}, job##_##name##_##a##_##b},
LOOPS(DEFINE)
static const loop loops[] = {LOOPS(LIST)};

// find returns the loop for any size, which LOOPS lists before the others.
static const loop *find(const char *job, int op) {
	const loop *l = loops;
	while (l->op != op || __builtin_strcmp(l->job, job)) l++;
	return l;
}

#define FORM(name) {name, loops, sizeof loops / sizeof *loops}
