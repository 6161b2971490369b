package blit8

import (
	"math/bits"
	"sort"

	"github.com/blit8/blit8/internal/op"
)

// A scaling spreads from source pixels over to destination pixels.
type scaling struct{ from, to uint }

// walk returns a walk that stands at a destination offset.
func (s scaling) walk(offset uint) walk {
	high, low := bits.Mul(offset, s.from)
	low, carry := bits.Add(low, s.from/2, 0)
	at, fraction := bits.Div(high+carry, low, s.to)
	return walk{at: int(at), room: s.to - 1 - fraction, whole: int(s.from / s.to), part: s.from % s.to, of: s.to}
}

// landing returns those destination offsets whose source offsets are in sources.
func (s scaling) landing(offsets, sources interval) interval {
	if offsets.empty() || sources.lo == 0 && sources.hi >= s.from {
		return offsets
	}
	reaching := func(source uint) uint {
		return offsets.lo + uint(sort.Search(offsets.size(), func(i int) bool { return uint(s.walk(offsets.lo+uint(i)).at) >= source }))
	}
	return interval{reaching(sources.lo), reaching(sources.hi)}
}

// A walk steps through the source offsets of consecutive destination pixels,
// exactly and without dividing.
type walk struct {
	at       int
	room     uint // how far the fraction can grow before it carries
	whole    int  // a step is whole + part/of
	part, of uint
}

// next returns the current offset and steps on.
func (w *walk) next() int {
	at := w.at
	room, carry := bits.Sub(w.room, w.part, 0)
	w.at, w.room = at+w.whole+int(carry), room+w.of&-carry
	return at
}

// A sampling is one axis of a stretch, after clipping.
type sampling struct {
	scaling
	offsets      interval // in the destination
	first, count int      // the source offsets that those reach
	cursor       cursor   // counts from first; zero if the sizes are too large for one
}

// set samples some destination offsets, at least one.
func (a *sampling) set(s scaling, offsets interval) {
	a.scaling, a.offsets = s, offsets
	if c, ok := s.cursor(offsets); ok {
		a.first = c.offset(0)
		a.cursor = c.less(a.first)
		a.count = a.cursor.offset(offsets.size()-1) + 1
	} else {
		a.first, a.cursor = s.walk(offsets.lo).at, cursor{}
		a.count = s.walk(offsets.hi-1).at - a.first + 1
	}
}

// walk returns a walk that counts from first.
func (a *sampling) walk() walk {
	w := a.scaling.walk(a.offsets.lo)
	w.at = 0
	return w
}

// runStretched runs a job whose source is just the pixels that the axes reach.
func (j *job) runStretched(x, y *sampling) {
	width, height := x.offsets.size(), y.offsets.size()
	copies, key := j.op&^(op.Keyed|op.Flip) == op.Copy, op.Op(0)
	if copies {
		key = j.op & op.Keyed
	}
	switch by := j.tier.stretcher(key, x.scaling, j.width, width); {
	case by.kernel == pureGo || x.cursor.step == 0 || y.cursor.step == 0:
		j.stretchByPixels(x.walk(), y.walk(), width, height)
	case copies:
		j.copyStretched(by, x.cursor, y.cursor, width, height)
	default:
		j.stretchStaged(by, x.cursor, y.cursor, width, height)
	}
}

// stretchByPixels picks source pixels into a buffer, a band of a strip at a
// time, and runs the job on each.
func (j job) stretchByPixels(x, y walk, width, height int) {
	j.width, j.height = width, height
	// Clearing this is much of a small sprite's time, so it is small and in one piece.
	var scratch struct {
		columns [96]int
		rows    [21]int
		stage   [96 * 21]uint8
	}
	for left := 0; left < width; left += len(scratch.columns) {
		columns, down := scratch.columns[:min(width-left, len(scratch.columns))], y
		for i := range columns {
			columns[i] = x.next()
		}
		stage := planeOf(scratch.stage[:], len(columns))
		for top := 0; top < height; top += len(scratch.rows) {
			rows := scratch.rows[:min(height-top, len(scratch.rows))]
			for i := range rows {
				rows[i] = down.next()
			}
			pickGeneric(stage, j.src, rows, columns)
			piece := j.showing(stage, left, top, len(columns), len(rows))
			piece.run()
		}
	}
}
