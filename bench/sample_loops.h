// The part of loops.h that samples.

INLINE void put_sample(int op, uint8_t *dst, uint8_t s, const uint8_t *restrict table) {
	uint8_t hidden = -(s == 0);
	if (op & KEY && !s) return;
	if (op & REMAP) s = table[s];
	if (op & BLEND) s = (table + ((size_t)s << 8))[*dst];
	*dst = op & MASK ? s ^ ((s ^ *dst) & hidden) : s;
}

INLINE int wrap_into(int n, int period) { return (n %= period) < 0 ? n + period : n; }

// floors masks if the texture's side is a constant, which is a power of two.
INLINE void floors(const flooring *work, int op, int side, int) {
	const flooring f = *work;
	const uint8_t *restrict src = f.texture.pix, *table = table_for(op, &f.lookups, 0);
	uint8_t *restrict dst = f.dst;
	for (ray *l = f.rays; l < f.rays + f.count; l++, dst += f.length) {
		if (side) {
			// With the whole coordinates in the top bits, they wrap by themselves.
			const int bits = __builtin_ctz(side), up = 16 - bits;
			uint32_t u = (uint32_t)l->u << up, v = (uint32_t)l->v << up, du = (uint32_t)l->du << up, dv = (uint32_t)l->dv << up;
			for (int x = 0; x < f.length; x++, u += du, v += dv)
				put_sample(op, dst + x, src[(v >> (32 - bits) << bits) + (u >> (32 - bits))], table);
			continue;
		}
		int width = f.texture.width << 16, height = f.texture.height << 16;
		int u = wrap_into(l->u, width), v = wrap_into(l->v, height), du = wrap_into(l->du, width), dv = wrap_into(l->dv, height);
		for (int x = 0; x < f.length; x++) {
			put_sample(op, dst + x, src[(v >> 16) * f.texture.stride + (u >> 16)], table);
			if ((u += du) >= width) u -= width;
			if ((v += dv) >= height) v -= height;
		}
	}
}

// narrow_row cuts [from, to) to the columns x at which at + x*step is in [0, limit).
INLINE void narrow_row(int at, int step, int limit, int *from, int *to) {
	if (step < 0) at = limit - 1 - at, step = -step;
	if (step) *from = max(*from, (step - 1 - at) / step), *to = min(*to, (limit + step - 1 - at) / step);
	else if ((unsigned)at >= (unsigned)limit) *to = 0;
}

// turns finds each row's ends, so that its inner loop tests no bounds.
INLINE void turns(const turning *work, int op, int, int) {
	const drawing d = *work->drawing;
	for (int i = 0; i < d.place_count; i++) {
		const turn t = work->turns[i];
		const picture s = d.sprites[d.places[i].sprite];
		const uint8_t *restrict src = s.pix, *table = table_for(op, &d.lookups, d.places[i].table);
		uint8_t *restrict dst = d.frame.pix + t.top * d.frame.stride + t.left;
		for (int y = 0; y < t.height; y++, dst += d.frame.stride) {
			int u = t.first.u + y * t.down_u, v = t.first.v + y * t.down_v, from = 0, to = t.width;
			narrow_row(u, t.first.du, s.width << 16, &from, &to);
			narrow_row(v, t.first.dv, s.height << 16, &from, &to);
			if (from >= to) continue;
			u += from * t.first.du, v += from * t.first.dv;
			for (int x = from; x < to; x++, u += t.first.du, v += t.first.dv)
				put_sample(op, dst + x, src[(v >> 16) * s.stride + (u >> 16)], table);
		}
	}
}

#define FLOORS(X, side) \
	X(floors, copy, 0, side, side) X(floors, remap, REMAP, side, side) \
	X(floors, blend, BLEND, side, side) KEYED(X, floors, plain, 0, side, side)
#define SAMPLING(X) \
	FLOORS(X, 0) FLOORS(X, 64) FLOORS(X, 128) FLOORS(X, 1024) \
	X(turns, copy, 0, 0, 0) KEYED(X, turns, plain, 0, 0, 0) \
	X(turns, remap, REMAP, 0, 0) KEYED(X, turns, remap, REMAP, 0, 0) X(turns, blend, BLEND, 0, 0) X(turns, key_blend, KEY | BLEND, 0, 0)
