package draw

import (
	"image"
	"math/bits"

	"github.com/blit8/blit8/internal/quantize"
)

// Ordered is a [Drawer] that is [Src] with ordered dithering onto an *image.Paletted.
// A pixel's index depends only on its colour and its place in the destination, so
// what stands still in an animation does not flicker, as it does with [FloydSteinberg].
// A colour that is in the palette is not dithered, and nor is a translucent one.
// Onto any other image, it is [Nearest].
var Ordered Drawer = ordered{}

type ordered struct{}

func (ordered) Draw(dst Image, r image.Rectangle, src image.Image, sp image.Point) {
	if to, ok := dst.(*image.Paletted); ok && usable(to.Palette) {
		area, part := clip(r, to.Rect, src.Bounds(), sp)
		if p := indices(to); !area.Empty() && p.crop(area) {
			if pix, known := memory(src); !known || p.overlaps(pix[0]) || p.overlaps(pix[1]) || p.overlaps(pix[2]) {
				src = snapshot(src, part)
			}
			newQuantizer(p, to.Palette, src, part.Min).run(patterned)
			return
		}
	}
	Draw(dst, r, src, sp, Src)
}

// snapshot copies a part of an image that drawing might change.
func snapshot(m image.Image, part image.Rectangle) image.Image {
	copied := image.NewRGBA64(part)
	Draw(copied, part, m, part.Min, Src)
	return copied
}

func (q *quantizer) ditherByPatterns() {
	w := &walk{quantizer: q, memo: newPatternMemo(q)}
	for y := range q.dst.rect.Dy() {
		w.row(y)
	}
	w.settle()
}

// A patternMemo remembers the pattern for each code.
type patternMemo struct {
	planner
	slots    []patternSlot
	shift    uint
	codeMask uint32      // the bits of a code that can change its pattern
	ranks    [4][4]uint8 // from the corner of what is drawn
}

type patternSlot struct {
	code uint32
	pattern
}

func newPatternMemo(q *quantizer) *patternMemo {
	m := &patternMemo{codeMask: ^uint32(0)}
	if m.prepare(q); q.src.rgba {
		m.codeMask = m.cellMask
	}
	for y := range m.ranks {
		for x := range m.ranks[y] {
			m.ranks[y][x] = quantize.Rank(q.dst.rect.Min.X+x, q.dst.rect.Min.Y+y)
		}
	}
	size := tableBits(q.dst.pixels(), 16)
	m.slots, m.shift = make([]patternSlot, 1<<size), uint(32-size)
	m.slots[0].code = 1 // whose own slot is another
	return m
}

func (m *patternMemo) recall(indices, codes []uint8, y int, misses *spanMisses) {
	for i := range len(indices) / blockSize {
		misses[i] = m.recallBlock((*[blockSize]uint8)(indices[i*blockSize:]), (*block)(codes[i*len(block{}):]), &m.ranks[y&3])
	}
}

func (m *patternMemo) recallBlock(indices *[blockSize]uint8, b *block, ranks *[4]uint8) uint16 {
	slots, shift, mask, misses := m.slots, m.shift&31, m.codeMask, uint64(0)
	look := func(i int) *patternSlot {
		code := b.code(i) & mask
		slot := &slots[code*hashFactor>>shift]
		_, missed := bits.Sub64(0, uint64(slot.code^code), 0)
		misses, _ = bits.Add64(misses, misses, missed)
		return slot
	}
	if b.flat() {
		p := look(0)
		repeat(indices, uint32(p.at(ranks[0]))|uint32(p.at(ranks[1]))<<8|uint32(p.at(ranks[2]))<<16|uint32(p.at(ranks[3]))<<24)
		return -uint16(misses)
	}
	for i := blockSize - 4; i >= 0; i -= 4 {
		indices[i+3] = look(i + 3).at(ranks[3])
		indices[i+2] = look(i + 2).at(ranks[2])
		indices[i+1] = look(i + 1).at(ranks[1])
		indices[i] = look(i).at(ranks[0])
	}
	return uint16(misses)
}

func (m *patternMemo) settle(b *backlog) {
	codes := b.distinct(m.codeMask)
	patterns := m.plan(codes)
	for i, p := range patterns {
		code := codeAt(codes, i)
		slot := &m.slots[code*hashFactor>>(m.shift&31)]
		slot.code, slot.pattern = code, p
	}
	for _, pixel := range b.pixels[:b.n] {
		m.dst.pix[pixel.place] = patterns[pixel.code].at(m.ranks[pixel.phase>>2&3][pixel.phase&3])
	}
}
