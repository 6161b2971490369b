package scene

import (
	"fmt"
	"image"
	"slices"

	"github.com/blit8/blit8"
)

// A scrolledLayer draws a layer that has a RowScroll, a strip of rows at a time.
// It shifts the frame's rows into line with the layer, draws the items there as
// usual, and shifts the rows back. So whole tiles and batches keep their speed.
type scrolledLayer struct {
	items   drawList
	offsets []int // by row of the view
	onClear bool  // nothing but the background is under it

	// If it shows one tile map alone, strips keep to that map's grid.
	origin, tileSize image.Point
	period           int // the width of such a map if it wraps, or 0
}

const (
	// stripPixels keeps a strip in the first-level cache.
	stripPixels = 24 << 10
	// stripAlign is the widest vector.
	stripAlign = 64
)

func (s *scrolledLayer) collect(f *frame, l *Layer) {
	s.offsets = resize(s.offsets, f.view.Dy())
	_, first := floorDiv(f.view.Min.Y, len(l.RowScroll))
	for rest := s.offsets[copy(s.offsets, l.RowScroll[first:]):]; len(rest) > 0; {
		rest = rest[copy(rest, l.RowScroll):]
	}
	lo, hi := s.offsets[0], s.offsets[0]
	for _, offset := range s.offsets {
		lo, hi = min(lo, offset), max(hi, offset)
	}
	checkRowScroll(lo)
	checkRowScroll(hi)
	view := f.view
	view.Min.X, view.Max.X = view.Min.X+lo, view.Max.X+hi
	s.items.start(f, view, f.bandHeight)
	if l.collectItems(&s.items); len(s.items.stamps) == 0 {
		return
	}
	s.items.sortIntoBands()

	s.origin, s.tileSize, s.period = image.Point{}, image.Pt(1, 1), 0
	if m, ok := s.items.styles[0].drawer.(*shownMap); ok && len(s.items.stamps) == 1 {
		if s.origin, s.tileSize = s.items.stamps[0].At, m.tileSize; m.WrapX {
			s.period = m.pixelSize().X
		}
	}
	if s.period != 0 && hi-lo >= s.period {
		for i, offset := range s.offsets {
			s.offsets[i] = lo + (offset-lo)%s.period
		}
	}
	if s.onClear = len(f.stamps) == 0 && !f.keepsFrame(); s.onClear || s.items.covered {
		f.cover()
	}
	f.needs.layer = max(f.needs.layer, scratchPixels, f.view.Dx()+3*stripAlign)
	f.addDrawer(s, image.Point{}, f.view, blit8.Options{})
}

func checkRowScroll(offset int) {
	if offset < -maxCoordinate || offset > maxCoordinate {
		panic(fmt.Sprintf("scene: a row's scroll, %d, is beyond ±%d", offset, maxCoordinate))
	}
}

func (s *scrolledLayer) draw(dst image.Paletted, _ image.Point, o *blit8.Options, w *worker) {
	f, width := s.items.frame, dst.Rect.Dx()
	for top := dst.Rect.Min.Y; top < dst.Rect.Max.Y; {
		offsets := s.offsets[top-f.view.Min.Y : dst.Rect.Max.Y-f.view.Min.Y]
		strip := s.nextStrip(dst.Rect.Min.X, top, width, offsets, aligned(w.layerScratch))
		shift := rowShift{
			frame: dst.Pix[dst.PixOffset(dst.Rect.Min.X, top):], stride: dst.Stride, width: width,
			strip: &strip, offsets: offsets[:strip.Rect.Dy()], base: dst.Rect.Min.X - strip.Rect.Min.X, period: s.period,
		}
		switch {
		case s.items.covered:
		case s.onClear:
			blit8.Fill(&strip, strip.Rect, f.background, o)
		default:
			shift.copyRows(true)
		}
		s.items.drawBand(&strip, &w.layerChunk, w)
		shift.copyRows(false)
		top = strip.Rect.Max.Y
	}
}

// nextStrip returns the part of the layer that the first few of some rows show, in a buffer.
func (s *scrolledLayer) nextStrip(left, top, width int, offsets []int, buffer []uint8) image.Paletted {
	rows := max(stripPixels/width, 2*s.tileSize.Y)
	_, partial := floorDiv(top+rows-s.origin.Y, s.tileSize.Y)
	offsets = offsets[:min(len(offsets), rows-partial)]

	// The widest strip that is worth drawing at once, and fits.
	widest := func(rows int) int { return min(8*width+2048, len(buffer)/rows-2*stripAlign) }
	lo, hi := slices.Min(offsets), slices.Max(offsets)
	for len(offsets) > 1 && (hi-lo > widest(len(offsets))-width || s.splitsWell(offsets, hi-lo, width)) {
		offsets = offsets[:len(offsets)/2]
		lo, hi = slices.Min(offsets), slices.Max(offsets)
	}

	// Whole groups of whole tiles draw fastest.
	_, inside := floorDiv(left+lo-s.origin.X, s.tileSize.X)
	left, span := left+lo-inside%stripAlign, inside%stripAlign+hi-lo+width
	if s.period >= width {
		span = min(span, s.period)
	}
	stride := (span + stripAlign - 1) &^ (stripAlign - 1)
	return image.Paletted{Pix: buffer, Stride: stride, Rect: image.Rect(left, top, left+stride, top+len(offsets))}
}

// splitsWell reports whether some rows owe a wide spread of offsets to a jump or
// a slope, so that their first half alone would be far narrower.
func (s *scrolledLayer) splitsWell(offsets []int, spread, width int) bool {
	if spread <= width/2 || len(offsets) <= s.tileSize.Y || s.period >= width && s.period <= width+width/2 {
		return false
	}
	half := offsets[:len(offsets)/2]
	return slices.Max(half)-slices.Min(half) < spread/3*2
}

// A rowShift pairs rows of the frame with where they lie in a strip.
type rowShift struct {
	frame         []uint8
	stride, width int
	strip         *image.Paletted
	offsets       []int
	base          int // the column of the strip for an offset of 0
	period        int // unless 0, a row that passes the strip's end goes on that much earlier
}

func (r *rowShift) copyRows(toStrip bool) {
	for i, offset := range r.offsets {
		row, line := r.frame[i*r.stride:][:r.width], r.strip.Pix[i*r.strip.Stride:][:r.strip.Stride]
		column := r.base + offset
		if r.period >= r.width {
			if line = line[:min(len(line), r.period)]; column >= r.period {
				column %= r.period
			}
		}
		if toStrip {
			if n := copy(line[column:], row); n < len(row) {
				copy(line, row[n:])
			}
		} else if n := copy(row, line[column:]); n < len(row) {
			copy(row[n:], line)
		}
	}
}
