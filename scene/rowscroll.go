package scene

import (
	"fmt"
	"image"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/internal/extremes"
)

// A scrolledLayer draws a layer that has a RowScroll. A lone tile map scrolls itself. For
// anything else, it shifts a strip of the frame's rows into line with the layer, draws the
// items there as usual, and shifts the rows back. So whole tiles and batches keep their speed.
type scrolledLayer struct {
	items drawList
	rowScroll
	onClear bool // nothing but the background is under it
}

// A rowScroll is a layer's RowScroll, for the rows of the view. The zero rowScroll is none.
type rowScroll struct {
	offsets []int
	top     int // the row of the first
	lo, hi  int // the least and the most of them
}

// widen returns all of a layer that part of the view may show.
func (s *rowScroll) widen(r image.Rectangle) image.Rectangle {
	r.Min.X, r.Max.X = r.Min.X+s.lo, r.Max.X+s.hi
	return r
}

const (
	// stripPixels stays in the second-level cache. Strips that fit the first lose more in calls than they gain.
	stripPixels = 1 << 17
	// callPixels is about how many pixels of tiles are drawn in the time that it takes to start a strip.
	callPixels = 1 << 14
)

func (s *scrolledLayer) collect(f *frame, l *Layer) {
	s.offsets, s.top = resize(s.offsets, f.view.Dy()), f.view.Min.Y
	_, element := floorDiv(f.view.Min.Y, len(l.RowScroll))
	for rest := s.offsets[copy(s.offsets, l.RowScroll[element:]):]; len(rest) > 0; {
		rest = rest[copy(rest, l.RowScroll):]
	}
	s.lo, s.hi = extremes.Of(s.offsets)
	checkRowScroll(s.lo)
	checkRowScroll(s.hi)
	s.items.start(f, s.widen(f.view), f.bandHeight)
	if l.collectItems(&s.items); len(s.items.stamps) == 0 {
		return
	}
	first := &s.items.styles[0]
	if m, ok := first.drawer.(*shownMap); ok && len(s.items.stamps) == 1 && m.takeScroll(s.rowScroll) {
		if s.items.covered {
			f.cover()
		}
		f.addDrawer(m, s.items.stamps[0].At, f.view, first.options)
		return
	}
	s.items.sortIntoBands()
	if s.onClear = len(f.stamps) == 0 && !f.keepsFrame(); s.onClear || s.items.covered {
		f.cover()
	}
	f.needs.layer = max(f.needs.layer, scratchPixels, f.view.Dx()+3*vectorSize)
	f.addDrawer(s, image.Point{}, f.view, blit8.Options{})
}

func checkRowScroll(offset int) {
	if offset < -maxCoordinate || offset > maxCoordinate {
		panic(fmt.Sprintf("scene: a row's scroll, %d, is beyond ±%d", offset, maxCoordinate))
	}
}

func (s *scrolledLayer) draw(dst image.Paletted, _ image.Point, o *blit8.Options, w *worker) {
	for top := dst.Rect.Min.Y; top < dst.Rect.Max.Y; {
		rest := dst
		rest.Pix, rest.Rect.Min.Y = dst.Pix[dst.PixOffset(dst.Rect.Min.X, top):], top
		strip := s.nextStrip(rest.Rect, aligned(w.layerScratch))
		top = strip.Rect.Max.Y
		switch {
		case s.items.covered:
		case s.onClear:
			blit8.Fill(&strip, strip.Rect, s.items.frame.background, o)
		default:
			s.shift(&rest, &strip, true)
		}
		s.items.drawBand(&strip, &w.layerChunk, w)
		s.shift(&rest, &strip, false)
	}
}

// nextStrip returns the part of the layer that the first rows of an area show, in a buffer.
func (s *scrolledLayer) nextStrip(area image.Rectangle, buffer []uint8) image.Paletted {
	top, width := area.Min.Y, area.Dx()
	offsets := s.offsets[top-s.top:]
	// extent returns the least offset of some rows, and how wide their strip must be.
	extent := func(rows int) (lo, pixels int) {
		lo, hi := s.lo, s.hi
		if hi-lo > vectorSize {
			lo, hi = extremes.Of(offsets[:rows])
		}
		return lo, hi - lo + width
	}

	rows := min(area.Dy(), max(stripPixels/width, 1))
	lo, pixels := extent(rows)
	for rows > 1 {
		half := rows / 2
		halfLo, halfPixels := extent(half)
		// Past this width, even a strip for each row is faster.
		if fits := pixels <= min(8*width+callPixels/8, len(buffer)/rows-vectorSize); fits && (pixels-halfPixels)*rows <= callPixels {
			break
		}
		rows, lo, pixels = half, halfLo, halfPixels
	}
	left, stride := area.Min.X+lo, (pixels+vectorSize-1)&-vectorSize
	return image.Paletted{Pix: buffer, Stride: stride, Rect: image.Rect(left, top, left+stride, top+rows)}
}

// shift copies each row of dst to its place in a strip, or back. Both start at the same row.
func (s *scrolledLayer) shift(dst, strip *image.Paletted, toStrip bool) {
	width, left := dst.Rect.Dx(), dst.Rect.Min.X-strip.Rect.Min.X
	for i, offset := range s.offsets[strip.Rect.Min.Y-s.top:][:strip.Rect.Dy()] {
		if row, line := dst.Pix[i*dst.Stride:][:width], strip.Pix[i*strip.Stride+left+offset:][:width]; toStrip {
			copy(line, row)
		} else {
			copy(row, line)
		}
	}
}
