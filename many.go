package blit8

import (
	"fmt"
	"image"

	"github.com/blit8/blit8/internal/op"
)

// A Stamp is one sprite of a batch: a part of the source, and where it goes.
type Stamp struct {
	// At is where Rect.Min lands.
	At image.Point
	// Rect is the part of the source. It may be empty, but not inverted.
	Rect image.Rectangle
	// FlipX and FlipY each toggle the option's.
	FlipX, FlipY bool
}

// DrawMany gives the same pixels as a [Draw] for each stamp, in order, but pays
// for checks and set-up once. It is fastest when neighbouring stamps have one
// width, above all 4, 8 or 16. It panics, before it writes, if a stamp's Rect is inverted.
func DrawMany(dst, src *image.Paletted, stamps []Stamp, o *Options) {
	if o == nil {
		o = &opaqueCopy
	}
	s := o.style()
	check("dst", dst)
	check("src", src)
	for i := range stamps {
		if r := &stamps[i].Rect; r.Min.X > r.Max.X || r.Min.Y > r.Max.Y {
			panic(fmt.Sprintf("blit8: stamps[%d].Rect %v is inverted", i, r.String()))
		}
	}
	switch {
	case !hasArea(dst) || !hasArea(src):
	case len(stamps) < worthBatching || !apart(dst, src) || s.readsPixels(footprintOf(dst)):
		for i := range stamps {
			stamp, own := &stamps[i], *o
			own.FlipX, own.FlipY = o.FlipX != stamp.FlipX, o.FlipY != stamp.FlipY
			Draw(dst, stamp.At, src, stamp.Rect, &own)
		}
	case s.op.Kind() == op.Tint && !s.op.Has(op.LateKey):
		var tinted [256]uint8
		drawStamps(dst, src, stamps, s.tinting(&tinted), o.FlipY)
	default:
		drawStamps(dst, src, stamps, s, o.FlipY)
	}
}

// FillMany gives the same pixels as a [Fill] for each rectangle, in order, but
// pays for checks and set-up once. It suits particles, spans and bars.
func FillMany(dst *image.Paletted, rects []image.Rectangle, index uint8, o *Options) {
	if o == nil {
		o = &opaqueCopy
	}
	s := o.style()
	check("dst", dst)
	if len(rects) > 1 && s.readsPixels(footprintOf(dst)) { // each fill may change the tables for the next
		for _, r := range rects {
			FillMany(dst, []image.Rectangle{r}, index, o)
		}
		return
	}
	switch index, shows := o.source(index); {
	case !shows || !hasArea(dst):
	case o.Blend == nil:
		fillRects(dst, rects, fillStyle(index, s.tier))
	default: // a blend of one index is a remap of the destination
		var buffer [256]uint8
		fillRects(dst, rects, remapStyle(o.Blend.row(index, &buffer), s.tier))
	}
}
