//go:build peers

#include "peers.h"

// Assembly, because the compiler would turn MMX intrinsics into SSE.
#define MMX8(from, to) \
	"movq " #from "(%1), %%mm0; movq %%mm0, %%mm1; punpcklbw %%mm0, %%mm0; punpckhbw %%mm1, %%mm1;" \
	"movq %%mm0, " #to "(%0); movq %%mm1, 8+" #to "(%0);"

// expand_mmx expands the default palette to RGB565.
void expand_mmx(expansion *e) {
	for (int n = 0; n < e->count; n++)
		for (size_t y = 0, width = e->src.width; y < e->src.height; y++) {
			uint16_t *restrict dst = (uint16_t *)(e->dst + y * e->stride);
			const uint8_t *restrict src = e->src.pix + y * e->src.stride;
			size_t x = 0;
			for (; x + 32 <= width; x += 32)
				__asm__ volatile(MMX8(0, 0) MMX8(8, 16) MMX8(16, 32) MMX8(24, 48) : : "r"(dst + x), "r"(src + x) : "mm0", "mm1", "memory");
			for (; x < width; x++) dst[x] = src[x] | src[x] << 8;
		}
	__asm__ volatile("emms");
}
