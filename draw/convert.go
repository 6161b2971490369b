package draw

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/blit8/blit8"
)

// ConvertOptions says how to [Convert]. A nil or zero value is no key and no dithering.
type ConvertOptions struct {
	// Key is the index for transparent pixels. It may lie past the palette's end.
	Key blit8.Key
	// Dither selects Floyd-Steinberg error diffusion.
	Dither bool
}

// ErrNoKey is the error of [Convert] for an image that needs a key and has none.
var ErrNoKey = errors.New("draw: the image has transparent pixels, but no key was given")

// Convert returns src in the palette p, ready for blit8 to draw.
//
// A pixel that is less than half opaque becomes the key. Every other is taken
// as opaque, and becomes the nearest entry that is neither the key nor fully
// transparent. The result has its own copy of p, in which only the key and such
// entries are transparent, so that it can be saved as it is.
//
// It is an error if p has more than 256 entries, a nil one or none to choose,
// if src has a transparent pixel and there is no key, or if src has more than
// 2³⁰ pixels, as an image.Uniform does.
func Convert(src image.Image, p color.Palette, o *ConvertOptions) (*image.Paletted, error) {
	if o == nil {
		o = new(ConvertOptions)
	}
	key, keyed := o.Key.Index()
	if r := src.Bounds(); !r.Empty() && uint(r.Dx()) > 1<<30/uint(r.Dy()) {
		return nil, fmt.Errorf("draw: the image's bounds %v are over the limit of 2³⁰ pixels", r)
	}
	if len(p) > 256 {
		return nil, fmt.Errorf("draw: the palette has %d colours; at most 256 fit in 8 bits", len(p))
	}
	if i := slices.Index(p, nil); i >= 0 {
		return nil, fmt.Errorf("draw: palette entry %d is nil", i)
	}
	var own color.Palette
	var excluded []uint8
	for i := 0; i < len(p) || keyed && i <= int(key); i++ {
		c := color.NRGBA{A: 0xff}
		if i < len(p) {
			c = color.NRGBAModel.Convert(p[i]).(color.NRGBA)
		}
		if c.A == 0 || keyed && i == int(key) {
			c.A = 0
		} else {
			c.A = 0xff
		}
		if own = append(own, c); c.A == 0 || i >= len(p) {
			excluded = append(excluded, uint8(i))
		}
	}
	if len(excluded) == len(own) {
		return nil, fmt.Errorf("draw: the palette has %d colours, and all are the key or transparent", len(p))
	}

	if src.Bounds().Empty() {
		return &image.Paletted{Palette: own}, nil
	}
	dst, read := image.NewPaletted(src.Bounds(), own), newReader(src)
	hidden := make([]bool, len(dst.Pix))
	q := quantizer{dst: indices(dst), origin: dst.Rect.Min, palette: own, matcher: blit8.NewMatcher(own, excluded...), keyed: true}
	q.read = func(colors []color.RGBA64, x, y int) {
		read(colors, x, y)
		for i, c := range colors {
			colors[i] = solid(c)
			hidden[dst.PixOffset(x+i, y)] = colors[i].A == 0
		}
	}
	q.run(o.Dither)
	for i := range hidden {
		if hidden[i] && !keyed {
			return nil, ErrNoKey
		} else if hidden[i] {
			dst.Pix[i] = key
		}
	}
	return dst, nil
}

// solid rounds a colour's alpha to all or nothing.
func solid(c color.RGBA64) color.RGBA64 {
	switch {
	case c.A == 0xffff:
		return c
	case c.A < 0x8000:
		return color.RGBA64{}
	}
	full := func(v uint16) uint16 { return uint16(min(uint32(v)*0xffff/uint32(c.A), 0xffff)) }
	return color.RGBA64{full(c.R), full(c.G), full(c.B), 0xffff}
}
