package blit8

import (
	"image"

	"github.com/blit8/blit8/internal/op"
)

// How a scroller moves rows between a block and the destination.

// wideRow is the width from which every kernel is a loop, and so takes any wider row too.
const wideRow = 65

// shift draws each row of a part from a block, or else copies it to there.
func (s *scroller) shift(part image.Rectangle, pixels plane, b scrolledBlock, toBlock bool) {
	code, columns, width := s.whole.op, b.right-b.left, part.Dx()
	dst, wide := s.whole.dst.moved(part.Min.X, part.Min.Y-s.top), &s.wide
	if code.Has(op.Flip) {
		dst = s.whole.dst.moved(s.whole.width-part.Max.X, part.Min.Y-s.top)
	}
	if wide.kernel = s.whole.tier.kernel(code, wideRow); toBlock || width > maxBatched {
		wide = nil
	}
	for y := 0; y < part.Dy(); {
		scrolls := s.scrolls(part.Min.Y+y, part.Max.Y)
		for start := s.from + part.Min.X - b.left; len(scrolls) > 0; scrolls, y = scrolls[1:], y+1 {
			if wide != nil && width >= wideRow && width <= columns {
				n := wide.listRows(scrolls, start, columns, width, b.turns && !code.Has(op.Flip), dst.moved(0, y), pixels.moved(0, y))
				if scrolls, y = scrolls[n:], y+n; len(scrolls) == 0 {
					break
				}
			}
			s.shiftRow(dst.moved(0, y), pixels.moved(0, y), width, start+scrolls[0], b, toBlock)
		}
	}
	s.wide.run()
	s.narrow.run()
}

// listRows is the usual case of shiftRow. It lists the leading rows whose pieces
// are all wide, and returns how many.
func (b *batch) listRows(scrolls []int, start, columns, width int, turns bool, dst, src plane) int {
	n := b.count
	for y, scroll := range scrolls {
		if n+2 > batchSize {
			b.count, n = n, 0
			b.run()
		}
		column, first := start+scroll, width
		if uint(column) > uint(columns-width) {
			column = wrapAround(column, columns)
			if first = min(width, columns-column); !turns || first < wideRow || uint(width-first-1) < wideRow-1 {
				b.count = n
				return y
			}
			if first < width {
				b.rects[n].set(width-first, 1, dst.moved(first, y), src.moved(0, y))
				n++
			}
		}
		b.rects[n].set(first, 1, dst.moved(0, y), src.moved(column, y))
		n++
	}
	b.count = n
	return len(scrolls)
}

// shiftRow pairs a row of the destination with one of a block, from a column of that on.
func (s *scroller) shiftRow(dst, src plane, width, column int, b scrolledBlock, toBlock bool) {
	x, columns, code := 0, b.right-b.left, s.whole.op
	if b.turns {
		column = wrapAround(column, columns)
	} else if column < 0 { // left of a grid that does not wrap
		x, column = -column, 0
	}
	for x < width && column < columns {
		n, at := min(width-x, columns-column), x
		if code.Has(op.Flip) {
			at = width - x - n
		}
		to, from := dst.moved(at, 0), src.moved(column, 0)
		if toBlock {
			to, from = from, to
		}
		s.narrow.add(code, n, 1, to, from)
		if x, column = x+n, 0; !b.turns {
			return
		}
	}
}
