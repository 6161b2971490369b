package bench

// The plain Go loops for drawing: one pixel at a time, with a function for each
// operation. They repeat each other on purpose, because a shared loop would
// test the operation at every pixel.

// A block is a rectangle to draw, already clipped.
type block struct {
	dst, src             []uint8
	dstAt, srcAt         int // of the first row
	dstStride, srcStride int
	width, height        int
}

func (b *block) row(y int) (dst, src []uint8) {
	return b.dst[b.dstAt+y*b.dstStride:][:b.width], b.src[b.srcAt+y*b.srcStride:][:b.width]
}

// A blockLoop draws a block through one of the method's remaps or blends.
type blockLoop func(b *block, m *method, table int)

// blockLoops leaves out the operations that only a vectorising compiler gains from.
var blockLoops = map[operation]blockLoop{
	0:                        drawCopy,
	opKey:                    drawKey,
	opMask:                   drawMask,
	opRemap:                  drawRemap,
	opKey | opRemap:          drawKeyRemap,
	opBlend:                  drawBlend,
	opKey | opBlend:          drawKeyBlend,
	opKey | opLive:           drawKeyLive,
	opFlip:                   drawFlip,
	opFlip | opKey:           drawFlipKey,
	opFlip | opMask:          drawFlipMask,
	opFlip | opKey | opRemap: drawFlipKeyRemap,
	opFlip | opBlend:         drawFlipBlend,
	opFlip | opKey | opBlend: drawFlipKeyBlend,
}

// hidden returns 0xff for the key, and 0 for any other index.
func hidden(s uint8) uint8 { return uint8((uint32(s) - 1) >> 8) }

func drawCopy(b *block, _ *method, _ int) {
	for y := range b.height {
		copy(b.row(y))
	}
}

func drawKey(b *block, _ *method, _ int) {
	for y := range b.height {
		dst, src := b.row(y)
		for x, s := range src {
			if s != 0 {
				dst[x] = s
			}
		}
	}
}

func drawMask(b *block, _ *method, _ int) {
	for y := range b.height {
		dst, src := b.row(y)
		for x, s := range src {
			dst[x] = s | dst[x]&hidden(s)
		}
	}
}

func drawRemap(b *block, m *method, table int) {
	remap := &m.remaps[table]
	for y := range b.height {
		dst, src := b.row(y)
		for x, s := range src {
			dst[x] = remap[s]
		}
	}
}

func drawKeyRemap(b *block, m *method, table int) {
	remap := &m.remaps[table]
	for y := range b.height {
		dst, src := b.row(y)
		for x, s := range src {
			if s != 0 {
				dst[x] = remap[s]
			}
		}
	}
}

func drawBlend(b *block, m *method, table int) {
	blend := &m.blends[table]
	for y := range b.height {
		dst, src := b.row(y)
		for x, s := range src {
			dst[x] = blend[s][dst[x]]
		}
	}
}

func drawKeyBlend(b *block, m *method, table int) {
	blend := &m.blends[table]
	for y := range b.height {
		dst, src := b.row(y)
		for x, s := range src {
			if s != 0 {
				dst[x] = blend[s][dst[x]]
			}
		}
	}
}

func drawKeyLive(b *block, m *method, _ int) {
	live, shift, low := m.live, uint(m.liveBits)&7, uint8(1<<m.liveBits-1)
	for y := range b.height {
		dst, src := b.row(y)
		for x, s := range src {
			if s != 0 {
				dst[x] = live[uint(s&low)<<shift|uint(dst[x]&low)]
			}
		}
	}
}

func drawFlip(b *block, _ *method, _ int) {
	for y := range b.height {
		dst, src := b.row(y)
		for x := range dst {
			dst[x] = src[len(src)-1-x]
		}
	}
}

func drawFlipKey(b *block, _ *method, _ int) {
	for y := range b.height {
		dst, src := b.row(y)
		for x := range dst {
			s := src[len(src)-1-x]
			if s != 0 {
				dst[x] = s
			}
		}
	}
}

func drawFlipMask(b *block, _ *method, _ int) {
	for y := range b.height {
		dst, src := b.row(y)
		for x := range dst {
			s := src[len(src)-1-x]
			dst[x] = s | dst[x]&hidden(s)
		}
	}
}

func drawFlipKeyRemap(b *block, m *method, table int) {
	remap := &m.remaps[table]
	for y := range b.height {
		dst, src := b.row(y)
		for x := range dst {
			s := src[len(src)-1-x]
			if s != 0 {
				dst[x] = remap[s]
			}
		}
	}
}

func drawFlipBlend(b *block, m *method, table int) {
	blend := &m.blends[table]
	for y := range b.height {
		dst, src := b.row(y)
		for x := range dst {
			s := src[len(src)-1-x]
			dst[x] = blend[s][dst[x]]
		}
	}
}

func drawFlipKeyBlend(b *block, m *method, table int) {
	blend := &m.blends[table]
	for y := range b.height {
		dst, src := b.row(y)
		for x := range dst {
			s := src[len(src)-1-x]
			if s != 0 {
				dst[x] = blend[s][dst[x]]
			}
		}
	}
}
