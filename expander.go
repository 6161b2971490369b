package blit8

import (
	"fmt"
	"image/color"
	"math/bits"

	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/internal/rgb565"
)

// Format is a display's pixel format, named by the order of its bytes in memory.
type Format uint8

// The formats. RGB565 keeps the top bits of each premultiplied channel.
const (
	RGB565LE Format = iota // 16 bits, low byte first
	RGB565BE               // 16 bits, high byte first, as SPI displays take it
	RGBA                   // premultiplied, as in image.RGBA
	NRGBA                  // not premultiplied, as in image.NRGBA
	BGRA                   // premultiplied; ARGB8888 on a little-endian CPU
)

var formatNames = [...]string{"RGB565LE", "RGB565BE", "RGBA", "NRGBA", "BGRA"}

// String returns the name of the format's constant.
func (f Format) String() string {
	if int(f) >= len(formatNames) {
		return fmt.Sprintf("Format(%d)", uint8(f))
	}
	return formatNames[f]
}

// BytesPerPixel returns 2 or 4.
func (f Format) BytesPerPixel() int {
	if f <= RGB565BE {
		return 2
	}
	return 4
}

// An Expander turns indices into colours. Goroutines may expand with the same
// one at once, but not while its colours are being set.
//
// The zero Expander has the format RGB565LE, and every colour black.
type Expander struct {
	planes [4][256]uint8 // [byte of the colour][index], for vector lookups
	words  [256]uint64   // each colour in the top bytes of a word, for scalar ones
	format Format

	// What is special about the colours, which may spare lookups.
	kind         op.Op     // the cheapest expansion that gives them; none in the zero Expander
	patch        uint8     // for a Patched kind, the one index whose colour is not the default palette's
	transparency [64]uint8 // for a short 32-bit kind, the complement of alpha
}

// NewExpander returns an Expander from the palette p to the format f.
// See [Expander.SetPalette] for how it reads p.
func NewExpander(p color.Palette, f Format) *Expander {
	if int(f) >= len(formatNames) {
		panic(fmt.Sprintf("blit8: unknown %v", f))
	}
	e := &Expander{format: f}
	e.SetPalette(p)
	return e
}

// Format returns the format that e writes.
func (e *Expander) Format() Format { return e.format }

// SetPalette replaces all of e's colours, without allocating. Nil entries and
// indices past the end of p are opaque black. Entries past the 256th, which no
// pixel can name, are ignored.
func (e *Expander) SetPalette(p color.Palette) {
	var colors [256]color.RGBA
	p = p[:min(len(p), len(colors))]
	i := 0
	if e.format != NRGBA {
		i = copyLeadingRGBA(&colors, p)
	}
	for ; i < len(p); i++ {
		colors[i] = e.channels(p[i])
	}
	for i := len(p); i < len(colors); i++ {
		colors[i].A = 0xff
	}
	e.store(0, colors[:])
}

// copyLeadingRGBA is the usual case of SetPalette, in a loop with no call in it.
func copyLeadingRGBA(colors *[256]color.RGBA, p color.Palette) (copied int) {
	for i, c := range p {
		switch c := c.(type) {
		case color.RGBA:
			colors[uint8(i)] = c
		default:
			return i
		}
	}
	return len(p)
}

// SetColors replaces the colours from index first on, without allocating. It
// suits fades and palette cycling, because storing a new colour in a
// color.Palette allocates. It panics if the colours run past index 255.
func (e *Expander) SetColors(first uint8, colors []color.RGBA) {
	if int(first)+len(colors) > 256 {
		panic(fmt.Sprintf("blit8: %d colours from index %d run past index 255", len(colors), first))
	}
	if e.format == NRGBA {
		var straight [256]color.RGBA
		for i, c := range colors {
			straight[i] = unpremultiply(c.RGBA())
		}
		colors = straight[:len(colors)]
	}
	e.store(first, colors)
}

// channels returns c in 8 bits a channel, premultiplied or not as the format is.
func (e *Expander) channels(c color.Color) color.RGBA {
	switch c := c.(type) {
	case nil:
		return color.RGBA{A: 0xff}
	case color.RGBA:
		if c.A == 0xff {
			return c
		}
	case color.NRGBA:
		// A transparent entry keeps its colour, which the RGBA method would lose.
		if c.A == 0xff || e.format == NRGBA {
			return color.RGBA(c)
		}
	}
	r, g, b, a := c.RGBA()
	if e.format == NRGBA {
		return unpremultiply(r, g, b, a)
	}
	return color.RGBA{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8), uint8(a >> 8)}
}

// unpremultiply gives the same channels as color.NRGBAModel, which allocates.
func unpremultiply(r, g, b, a uint32) color.RGBA {
	if a == 0 {
		return color.RGBA{}
	}
	if a != 0xffff {
		r, g, b = r*0xffff/a, g*0xffff/a, b*0xffff/a
	}
	return color.RGBA{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8), uint8(a >> 8)}
}

// store encodes colours whose channels are already as the format wants them.
func (e *Expander) store(first uint8, colors []color.RGBA) {
	from := planeOf(colors, 4)
	packed := func(n int) uint32 { return little.Uint32(from.shortRow(n, 4)) }
	words := e.words[first:][:len(colors)]
	plane := func(i int) []uint8 { return e.planes[i][first:][:len(words)] }
	switch e.format {
	case RGB565LE:
		low, high := plane(0), plane(1)
		for n := range words {
			v := rgb565.Pack(packed(n))
			low[n], high[n], words[n] = uint8(v), uint8(v>>8), uint64(v)<<48
		}
	case RGB565BE:
		high, low := plane(0), plane(1)
		for n := range words {
			v := rgb565.Pack(packed(n))
			low[n], high[n], words[n] = uint8(v), uint8(v>>8), uint64(bits.ReverseBytes16(v))<<48
		}
	default:
		a, b, c, d, swap := plane(0), plane(1), plane(2), plane(3), e.format == BGRA
		for n := range words {
			v := packed(n)
			if swap {
				v = bits.ReverseBytes32(v<<8 | v>>24)
			}
			a[n], b[n], c[n], d[n], words[n] = uint8(v), uint8(v>>8), uint8(v>>16), uint8(v>>24), uint64(v)<<32
		}
	}
	e.classify()
}
