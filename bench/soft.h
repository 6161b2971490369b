// The loops through an alpha plane, for loops.h. With KEY they branch around clear and solid pixels.

INLINE void soft_rects(const soft_drawing *work, int op, int fills) {
	const soft_drawing w = *work;
	const drawing d = *w.drawing;
	uint32_t start[256];
	for (int a = 0; a < 256; a++) start[a] = w.levels[a] << 16 | (fills ? w.index << 8 : 0);
	for (place *p = d.places; p < d.places + d.place_count; p++) {
		const picture s = d.sprites[p->sprite], cover = w.alphas[p->sprite];
		const int width = min(s.width, d.frame.width - p->x), height = min(s.height, d.frame.height - p->y);
		for (int y = 0; y < height; y++) {
			uint8_t *restrict dst = d.frame.pix + (p->y + y) * d.frame.stride + p->x;
			const uint8_t *restrict src = s.pix + y * s.stride, *restrict alpha = cover.pix + y * cover.stride;
			ROW_PRAGMA
			for (ptrdiff_t x = 0; x < width; x++) {
				uint32_t table = start[alpha[x]];
				if (op & KEY && table < 1 << 16) continue;
				if (op & KEY && table >= w.solid << 16) dst[x] = fills ? w.index : src[x];
				else dst[x] = w.tables[table + (fills ? 0 : src[x] << 8) + dst[x]];
			}
		}
	}
}

INLINE void soft_sprites(const soft_drawing *work, int op, int, int) {
	if (work->fills) soft_rects(work, op, 1);
	else soft_rects(work, op, 0);
}
