package blit8

import (
	"fmt"
	"image"
	"math"

	"github.com/blit8/blit8/internal/extremes"
	"github.com/blit8/blit8/internal/op"
)

// A grid with a scroll for each row is drawn a block at a time into a buffer
// that stays in the first-level cache. Each row goes on from there with its own shift.
// Storing each row of a tile straight to its place, under a mask, measures slower.

const (
	// maxRowScroll is small enough that a few of them, and a grid's width, add up without overflow.
	maxRowScroll = math.MaxInt / 8
	// A block has at most smallBlock pixels, unless one row of tiles needs more.
	smallBlock, largeBlock = 26 << 10, 34 << 10
)

// A scroller draws a grid that has a rowScroll. It measures rows from the top of the first
// tile that shows, and columns from the first that is drawn, before any flip.
type scroller struct {
	*tileView     // the current block
	whole     job // the destination from its top row, and the style that is left to apply to a row
	firstRow  int // of the grid, at row 0
	top       int // the first row that is drawn
	from      int // the column of the grid's pixels that column 0 shows if it has no scroll
	element   int // of rowScroll, for the top row
	unit      int // blocks keep to multiples of this many rows
	all       scrollRange

	found   findings
	options Options
	buffer  []uint8      // nil while the places are surveyed
	painter *tilePainter // nil if tiles must be drawn onto a copy of the destination
	// Rows that are wide enough for one kernel wait in the first, whatever their widths.
	wide, narrow batch
}

// A scrollRange is the least and the most scroll of some rows.
type scrollRange struct{ lo, hi int }

// drawScrolled draws onto all of the target, from a column of the grid and an element of rowScroll on.
func (v *tileView) drawScrolled(from, element int, o *Options) {
	var s scroller
	s.tileView, s.firstRow, s.top, s.from, s.element, s.unit = v, v.first.Y, v.area.Min.Y, from, element, min(v.tileSize.Y, maxKernelTile)
	s.whole.style, s.whole.width, s.whole.height, s.whole.dst = o.style(), v.target.Rect.Dx(), v.target.Rect.Dy(), wholePlane(&v.target)
	if o.FlipY {
		s.whole.dst = s.whole.dst.bottomUp(s.whole.height)
	}
	if v.wrapX {
		s.from %= s.gridWidth()
	}
	bottom := s.top + s.whole.height
	if s.all = s.rangeOf(s.top, bottom); s.all.lo < -maxRowScroll || s.all.hi > maxRowScroll {
		panic(fmt.Sprintf("blit8: RowScroll runs from %d to %d, beyond ±%d", s.all.lo, s.all.hi, maxRowScroll))
	}
	if b := s.extent(s.whole.width, 0, s.all); b.right-b.left <= s.whole.width+largeBlock/maxKernelTile {
		s.visit(image.Rectangle{image.Pt(0, s.top), image.Pt(s.whole.width, bottom)}, s.all)
	} else { // far too many places may lie between those that show
		s.eachBand(largeBlock)
	}

	var scratch tileScratch
	var painter tilePainter
	if s.options = v.settled(o, s.found); v.hasKernels(s.whole.tier, s.found) {
		painter, _ = v.newPainter(&scratch, &s.options, s.found)
	}
	if painter.tileView != nil && painter.stencil == noStencil {
		s.painter, s.whole.style = &painter, painter.whole.style
	} else {
		s.whole.style = plainStyle(s.whole.op&op.Flip, s.whole.tier)
	}
	s.wide.style, s.narrow.style = s.whole.style, s.whole.style
	// Go clears a buffer, which takes as long as filling it, so it is no larger than need be.
	if s.bandStride(s.all) <= smallBlock/s.unit {
		var buffer [smallBlock + maxVector]uint8
		s.buffer = buffer[:]
	} else {
		var buffer [largeBlock + maxVector]uint8
		s.buffer = buffer[:]
	}
	s.eachBand(len(s.buffer) - maxVector)
}

func (s *scroller) gridWidth() int { return s.columns * s.tileSize.X }

// scrolls returns the elements for rows from top, up to bottom or to where they repeat.
func (s *scroller) scrolls(top, bottom int) []int {
	n := wrapAround(s.element+top-s.top, len(s.rowScroll))
	return s.rowScroll[n:min(n+bottom-top, len(s.rowScroll))]
}

func (s *scroller) rangeOf(top, bottom int) scrollRange {
	lo, hi := math.MaxInt, math.MinInt
	for bottom = min(bottom, top+len(s.rowScroll)); top < bottom; {
		run := s.scrolls(top, bottom)
		least, most := extremes.Of(run)
		lo, hi, top = min(lo, least), max(hi, most), top+len(run)
	}
	return scrollRange{lo, hi}
}

// A scrolledBlock is some columns of the grid's pixels. If it turns, they are
// whole turns round the grid, and rows carry on from its end to its start.
type scrolledBlock struct {
	left, right int
	turns       bool
}

// extent returns the block that some rows need, to draw a width from a column.
func (s *scroller) extent(width, column int, r scrollRange) scrolledBlock {
	left, right := s.from+column+r.lo, s.from+column+width+r.hi
	switch period := s.gridWidth(); {
	case !s.wrapX:
		return scrolledBlock{max(left, 0), min(right, period), false}
	case right-left > period:
		if period < width {
			period *= (width-1)/period + 1
		}
		if right-left > period {
			return scrolledBlock{0, period, true}
		}
	}
	return scrolledBlock{left, right, false}
}

// strideOf returns a block's stride in the buffer. It may start anywhere in a tile.
func (s *scroller) strideOf(b scrolledBlock) int {
	return roundUp(max(b.right-b.left, 1)+min(s.tileSize.X, maxKernelTile)-1, maxVector)
}

// bandStride returns the stride for rows of the whole width.
func (s *scroller) bandStride(r scrollRange) int { return s.strideOf(s.extent(s.whole.width, 0, r)) }

// eachBand visits all the rows, in parts whose blocks have at most some pixels.
func (s *scroller) eachBand(limit int) {
	width, bottom, end := s.whole.width, s.top+s.whole.height, s.top/s.unit*s.unit+s.unit
	next := s.rangeOf(s.top, min(end, bottom))
	// Ranges of their own pay only if they make the blocks much narrower.
	if next.lo != next.hi && s.bandStride(s.all) <= s.bandStride(next)+maxVector {
		rows := max(smallBlock/s.unit/s.bandStride(s.all), 1) * s.unit
		for top, end := s.top, end-s.unit+rows; top < bottom; top, end = end, end+rows {
			s.split(image.Rectangle{image.Pt(0, top), image.Pt(width, min(end, bottom))}, s.all, limit)
		}
		return
	}
	for top := s.top; top < bottom; top, end = end, end+s.unit {
		r := next
		for rows := 2 * s.unit; end < bottom; rows, end = rows+s.unit, end+s.unit {
			next = s.rangeOf(end, min(end+s.unit, bottom))
			both := scrollRange{min(next.lo, r.lo), max(next.hi, r.hi)}
			if both.lo != both.hi && (r.lo == r.hi || s.bandStride(both) > smallBlock/rows) {
				break
			}
			r = both
		}
		s.split(image.Rectangle{image.Pt(0, top), image.Pt(width, min(end, bottom))}, r, limit)
	}
}

// split visits a band, in halves if one unit of its rows is over the limit.
func (s *scroller) split(part image.Rectangle, r scrollRange, limit int) {
	if r.lo == r.hi || s.strideOf(s.extent(part.Dx(), part.Min.X, r)) <= limit/s.unit {
		s.visit(part, r)
		return
	}
	first, second := part, part
	if r.hi-r.lo < part.Dx() {
		first.Max.X = part.Min.X + part.Dx()/2
		second.Min.X = first.Max.X
	} else {
		first.Max.Y = part.Min.Y + part.Dy()/2
		second.Min.Y = first.Max.Y
	}
	s.split(first, s.rangeOf(first.Min.Y, first.Max.Y), limit)
	s.split(second, s.rangeOf(second.Min.Y, second.Max.Y), limit)
}

// visit surveys a part's places or, once there is a buffer, draws it.
func (s *scroller) visit(part image.Rectangle, r scrollRange) {
	b := s.extent(part.Dx(), part.Min.X, r)
	if b.left >= b.right || part.Empty() {
		return
	}
	v, size := s.tileView, s.tileSize
	v.first.X, v.size.X, v.area.Min.X, v.area.Max.X = tileAxis{size.X, v.columns, v.wrapX}.cover(b.left, b.right-b.left)
	v.first.Y, v.size.Y, v.area.Min.Y, v.area.Max.Y = tileAxis{size.Y, v.rows, v.wrapY}.cover(part.Min.Y, part.Dy())
	v.first.Y = wrapAround(v.first.Y+s.firstRow, v.rows)
	if s.buffer == nil {
		v.survey(s.whole.tier, &s.found)
		return
	}

	if r.lo == r.hi {
		s.drawLevel(part, b.left-s.from-r.lo)
		return
	}
	pixels := planeOf(s.buffer, s.strideOf(b)).aligned(maxVector)
	if p := s.painter; p != nil {
		p.assemble(&p.tiles, &p.source, pixels, image.Rectangle{Max: image.Pt(v.size.X*size.X, v.size.Y*size.Y)})
		pixels = pixels.moved(v.area.Min.X, v.area.Min.Y)
	} else {
		if s.options.Key.enabled != 0 || s.options.Blend != nil || s.found.holes {
			s.shift(part, pixels, b, true)
		}
		upright := s.options
		upright.FlipX, upright.FlipY = false, false
		v.drawOn(&image.Paletted{Pix: pixels.shortRow(0, part.Dy()*pixels.stride), Stride: pixels.stride, Rect: v.area}, &upright, s.found)
	}
	s.shift(part, pixels, b, false)
}

// drawLevel draws the current block straight to the destination, from a column on.
// All its rows have one scroll, as in a band of parallax.
func (s *scroller) drawLevel(part image.Rectangle, x int) {
	y := part.Min.Y - s.top
	if s.options.FlipX {
		x = s.whole.width - x - s.area.Dx()
	}
	if s.options.FlipY {
		y = s.whole.height - y - part.Dy()
	}
	s.drawOn(&image.Paletted{Pix: s.target.Pix[y*s.target.Stride+x:], Stride: s.target.Stride, Rect: s.area}, &s.options, s.found)
}
