package blit8

import "github.com/blit8/blit8/internal/op"

// A stretching is the argument of the kernels that stretch indices. It is one
// band of rows of one strip of columns. Clearing it is part of a small sprite's
// time, so it is small.
type stretching struct {
	style               // with or without a key
	dst, src            plane
	down                cursor // the source row of each destination row
	height, columnCount int    // at least 1
	columns             [8]stretchColumn
}

// A stretchColumn is one shuffle of part of a source row. For op.Stretch that
// part is half a vector from low and half from high, and each 16 bytes are
// shuffled on their own. For op.StretchWide it is a whole vector from low.
type stretchColumn struct {
	control        [32]uint8 // for each pixel, its place in the window
	low, high, dst uint32    // offsets in the source row and in the destination's
}

// narrowWindow is what most machines can shuffle at once.
const narrowWindow, halfWindow = 16, 8

// A cursor steps through source offsets in fixed point, with 32 bits of fraction.
type cursor struct{ at, step int64 }

// cursor returns a cursor at the first of some destination offsets. It rounds
// up, by too little to reach another pixel unless the sizes are huge. Then ok is false.
func (s scaling) cursor(offsets interval) (c cursor, ok bool) {
	if s.from >= 1<<30 || product(offsets.hi, s.to) >= 1<<29 {
		return cursor{}, false
	}
	step := int64(uint64(s.from)<<32/uint64(s.to)) + 1
	return cursor{int64(offsets.lo)*step + step>>1 + 1, step}, true
}

// offset returns the source offset that lies n steps on.
func (c cursor) offset(n int) int { return int((c.at + int64(n)*c.step) >> 32) }

// next returns the low byte of the current offset, and steps on.
func (c *cursor) next() uint8 {
	offset := c.offset(0)
	c.at += c.step
	return uint8(offset)
}

// after returns the cursor n steps on.
func (c cursor) after(n int) cursor { return cursor{c.at + int64(n)*c.step, c.step} }

// less returns the cursor whose offsets are smaller by n.
func (c cursor) less(n int) cursor { return cursor{c.at - int64(n)<<32, c.step} }

// A stretcher is a kernel, and the size of its columns and their windows.
type stretcher struct {
	kernel         kernel // pureGo if there is none
	column, window int
}

// stretcher returns the stretcher with the widest columns whose sources fit its
// windows. key is op.Keyed or 0.
func (t tier) stretcher(key op.Op, s scaling, srcWidth, width int) stretcher {
	fits := func(n, window int) bool { return uint64(n-1)*uint64(s.from) <= uint64(window-1)*uint64(s.to) }
	widest := func(window int) (n int) {
		for n = 32; n > 1 && (n > width || !fits(n, window)); {
			n /= 2
		}
		return n
	}
	if s.from > s.to && srcWidth >= maxVector {
		n := widest(maxVector)
		if k := t.kernel(op.StretchWide|key, n); k != pureGo {
			return stretcher{k, n, maxVector}
		}
	}
	n := 2 * narrowWindow // with a window for each half
	if width < n || srcWidth < narrowWindow || s.from > s.to {
		n = min(widest(narrowWindow), narrowWindow)
	}
	k := t.kernel(op.Stretch|key, n)
	return stretcher{k, min(n, k.lanes()), narrowWindow}
}

// copyStretched does a copy, with or without a key and a flip. The job has the
// size of its source, from whose first pixel the cursors count.
func (j *job) copyStretched(by stretcher, x, y cursor, width, height int) {
	if j.op.Has(op.Flip) {
		x = cursor{x.after(width - 1).at, -x.step}
	}
	var s stretching
	s.key, s.src = j.key, j.src
	// A band stays in the nearest cache from one column to the next. Rows that
	// are a large power of two apart compete there for the same few places.
	band, strip := 64, by.column*len(s.columns)
	if j.dst.stride%512 == 0 && width > maxVector {
		band = 8
	}
	for next := 0; next < width; next += strip {
		// Drawing a pixel twice does no harm, so a short last strip steps back.
		left := min(next, width-by.column)
		s.plan(by, x.after(left), min(width-left, strip), j.width)
		for top := 0; top < height; top += band {
			s.dst, s.down, s.height = j.dst.moved(left, top), y.after(top), min(height-top, band)
			s.run(by, j.width)
		}
	}
}

// stretchStaged is copyStretched for any job. It stretches into a buffer,
// without a key, and runs the job on that.
func (j *job) stretchStaged(by stretcher, x, y cursor, width, height int) {
	var s stretching
	var stage [2048]uint8
	s.src = j.src
	whole := job{style: j.style, rect: rect{width, height, j.dst, j.src}}
	for left := 0; left < width; left += by.column * len(s.columns) {
		// A short last strip steps back, and the job skips what it has done.
		done := max(left+by.column-width, 0)
		strip := min(width-left+done, by.column*len(s.columns))
		s.plan(by, x.after(left-done), strip, j.width)
		s.dst = planeOf(stage[:], strip)
		for top, band := 0, len(stage)/strip; top < height; top += band {
			s.down, s.height = y.after(top), min(height-top, band)
			s.run(by, j.width)
			piece := whole.showing(s.dst.moved(done, 0), left, top, strip-done, s.height)
			piece.run()
		}
	}
}

// plan lays out columns over a width that holds at least one. The last may overlap.
func (s *stretching) plan(by stretcher, x cursor, width, srcWidth int) {
	s.columnCount = 0
	for left, n := 0, by.column; left < width; left += n {
		c, dst := &s.columns[s.columnCount], min(left, width-n)
		s.columnCount++
		c.dst = uint32(dst)
		switch first := x.after(dst); {
		case n > by.window:
			c.low = first.aim(c.control[:narrowWindow], srcWidth-narrowWindow)
			c.high = first.after(narrowWindow).aim(c.control[narrowWindow:], srcWidth-narrowWindow)
		case srcWidth >= by.window:
			c.low = first.aim(c.control[:n], srcWidth-by.window)
			c.high = c.low + uint32(by.window/2)
		default: // the halves are the two ends of the row, and overlap
			c.low, c.high = first.aim(c.control[:n], 0), uint32(max(srcWidth-halfWindow, 0))
			for i := 0; i < n && srcWidth > halfWindow; i += 8 {
				places := little.Uint64(c.control[i:])
				inHighHalf := places / halfWindow & everyByte
				little.PutUint64(c.control[i:], places+inHighHalf*uint64(halfWindow-c.high))
			}
		}
	}
}

// aim returns the start, no later than last, of a window that holds the sources
// of a multiple of four pixels. It fills control with their places in it.
func (c cursor) aim(control []uint8, last int) uint32 {
	start := min(c.offset(0), c.offset(len(control)-1), last)
	c = c.less(start)
	for i := 0; i < len(control); i += 4 {
		four := (*[4]uint8)(control[i : i+4])
		four[0], four[1], four[2], four[3] = c.next(), c.next(), c.next(), c.next()
	}
	return uint32(start)
}

// run draws a band whose columns are planned.
func (s *stretching) run(by stretcher, srcWidth int) {
	if srcWidth < halfWindow {
		s.runPadded(by, srcWidth)
	} else {
		s.launch(by)
	}
}

// runPadded first copies rows that are narrower than what the kernel reads.
func (s *stretching) runPadded(by stretcher, srcWidth int) {
	var padded [32][halfWindow]uint8
	part := *s // storing the address of padded through s would move it to the heap
	part.src, part.down = planeOf(padded[:], halfWindow), cursor{step: 1 << 32}
	for top := 0; top < s.height; top += len(padded) {
		part.dst, part.height = s.dst.moved(0, top), min(s.height-top, len(padded))
		for i := range part.height {
			copy(padded[i][:], s.src.row(s.down.offset(top+i), srcWidth))
		}
		part.launch(by)
	}
}
