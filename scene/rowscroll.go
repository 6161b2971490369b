package scene

import (
	"fmt"
	"image"

	"github.com/blit8/blit8"
)

// A scrolledLayer draws a layer that has a RowScroll, a strip of rows at a time.
// It shifts the frame's rows into line with the layer, draws the items there as
// usual, and shifts the rows back. So whole tiles and batches keep their speed.
type scrolledLayer struct {
	items   drawList
	offsets []int // by row of the view
	lo, hi  int   // the least and the most of those
	onClear bool  // nothing but the background is under it

	// If it shows one tile map alone, strips keep to that map's grid.
	lone             *shownMap
	origin, tileSize image.Point
	period           int // the width of that map if it wraps and is no narrower than the view, or 0
}

const (
	// stripPixels stays in the second-level cache. Strips that fit the first lose more in calls than they gain.
	stripPixels = 1 << 17
	// callPixels is about how many pixels of tiles are drawn in the time that it takes to start a strip.
	callPixels = 1 << 14
)

func (s *scrolledLayer) collect(f *frame, l *Layer) {
	s.offsets = resize(s.offsets, f.view.Dy())
	_, first := floorDiv(f.view.Min.Y, len(l.RowScroll))
	for rest := s.offsets[copy(s.offsets, l.RowScroll[first:]):]; len(rest) > 0; {
		rest = rest[copy(rest, l.RowScroll):]
	}
	s.lo, s.hi = extremes(s.offsets)
	checkRowScroll(s.lo)
	checkRowScroll(s.hi)
	view := f.view
	view.Min.X, view.Max.X = view.Min.X+s.lo, view.Max.X+s.hi
	s.items.start(f, view, f.bandHeight)
	if l.collectItems(&s.items); len(s.items.stamps) == 0 {
		return
	}
	s.items.sortIntoBands()

	s.origin, s.tileSize, s.period = image.Point{}, image.Pt(1, 1), 0
	if m, ok := s.items.styles[0].drawer.(*shownMap); ok && len(s.items.stamps) == 1 {
		if s.lone, s.origin, s.tileSize = m, s.items.stamps[0].At, m.tileSize; m.WrapX {
			s.wrap(m.pixelSize().X, f.view.Dx())
		}
	}
	if s.onClear = len(f.stamps) == 0 && !f.keepsFrame(); s.onClear || s.items.covered {
		f.cover()
	}
	f.needs.layer = max(f.needs.layer, scratchPixels, f.view.Dx()+3*vectorSize)
	f.addDrawer(s, image.Point{}, f.view, blit8.Options{})
}

// reset lets go of everything in the scene.
func (s *scrolledLayer) reset() {
	s.items.reset()
	s.lone = nil
}

// extremes is slices.Min and slices.Max in one pass.
func extremes(offsets []int) (lo, hi int) {
	lo, hi = offsets[0], offsets[0]
	for _, offset := range offsets {
		lo, hi = min(lo, offset), max(hi, offset)
	}
	return lo, hi
}

func checkRowScroll(offset int) {
	if offset < -maxCoordinate || offset > maxCoordinate {
		panic(fmt.Sprintf("scene: a row's scroll, %d, is beyond ±%d", offset, maxCoordinate))
	}
}

// wrap brings the offsets within one repeat of each other.
func (s *scrolledLayer) wrap(period, width int) {
	if period >= width {
		s.period = period
	}
	if s.hi-s.lo >= period {
		for i, offset := range s.offsets {
			if offset-s.lo >= period {
				s.offsets[i] = s.lo + (offset-s.lo)%period
			}
		}
		s.hi = s.lo + period - 1
	}
}

func (s *scrolledLayer) draw(dst image.Paletted, _ image.Point, o *blit8.Options, w *worker) {
	for top := dst.Rect.Min.Y; top < dst.Rect.Max.Y; {
		rest := dst
		rest.Pix, rest.Rect.Min.Y = dst.Pix[dst.PixOffset(dst.Rect.Min.X, top):], top
		strip := s.nextStrip(rest.Rect, aligned(w.layerScratch))
		top = strip.Rect.Max.Y
		switch options := &s.items.styles[0].options; {
		case s.items.covered:
		case s.onClear:
			blit8.Fill(&strip, strip.Rect, s.items.frame.background, o)
		case s.lone != nil && s.lone.canAssemble(strip.Rect, s.origin, options.Key):
			s.lone.assemble(strip, s.origin, options, w) // which spares a copy
			s.shift(&rest, &strip, drawOnFrame, options)
			continue
		default:
			s.shift(&rest, &strip, copyToStrip, nil)
		}
		s.items.drawBand(&strip, &w.layerChunk, w)
		s.shift(&rest, &strip, copyToFrame, nil)
	}
}

// nextStrip returns the part of the layer that the first rows of an area show, in a buffer.
func (s *scrolledLayer) nextStrip(area image.Rectangle, buffer []uint8) image.Paletted {
	top, width := area.Min.Y, area.Dx()
	offsets := s.offsets[top-s.items.view.Min.Y:]
	// wholeTiles rounds some rows down so that they end with a row of tiles, if it can.
	wholeTiles := func(rows int) int {
		if _, partial := floorDiv(top+rows-s.origin.Y, s.tileSize.Y); partial < rows {
			return rows - partial
		}
		return rows
	}
	// extent returns the least offset of some rows, and how wide their strip must be.
	extent := func(rows int) (lo, pixels int) {
		lo, hi := s.lo, s.hi
		if hi-lo > vectorSize {
			lo, hi = extremes(offsets[:rows])
		}
		_, inside := floorDiv(area.Min.X+lo-s.origin.X, s.tileSize.X) // whole tiles draw fastest
		if lo -= inside % vectorSize; s.period != 0 {
			return lo, min(hi-lo+width, s.period)
		}
		return lo, hi - lo + width
	}

	rows := min(area.Dy(), wholeTiles(max(stripPixels/width, 1)))
	lo, pixels := extent(rows)
	for rows > 1 {
		half := wholeTiles(rows / 2)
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

// A transfer is what shift does with each row.
type transfer uint8

const (
	copyToStrip transfer = iota
	copyToFrame
	drawOnFrame
)

// shift pairs each row of a strip with the one of dst that shows it. Both start at the same row.
func (s *scrolledLayer) shift(dst, strip *image.Paletted, how transfer, o *blit8.Options) {
	width, length, left := dst.Rect.Dx(), strip.Stride, dst.Rect.Min.X-strip.Rect.Min.X
	if s.period != 0 {
		length = min(length, s.period)
	}
	for i, offset := range s.offsets[strip.Rect.Min.Y-s.items.view.Min.Y:][:strip.Rect.Dy()] {
		row, line, column := dst.Pix[i*dst.Stride:][:width], strip.Pix[i*strip.Stride:][:length], left+offset
		if column >= length {
			column %= length
		}
		for ; len(row) > 0; column = 0 { // a second time if the row goes round the period
			switch how {
			case copyToStrip:
				copy(line[column:], row)
			case copyToFrame:
				copy(row, line[column:])
			default:
				blit8.DrawSpan(row, line[column:], o)
			}
			row = row[min(len(row), length-column):]
		}
	}
}
