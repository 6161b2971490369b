package blit8

import (
	"bytes"

	"github.com/blit8/blit8/internal/op"
)

// gradientBits is how many bits of fraction a gradient has.
const gradientBits = 32

// A gradient is one coordinate of the source, as a function of the destination's
// pixel. Pixels show only where it is in [0, limit).
type gradient struct{ at, perX, perY, limit int64 }

// value returns the coordinate at a pixel.
func (r gradient) value(x, y int) int64 { return r.at + int64(x)*r.perX + int64(y)*r.perY }

// moved returns the gradient that starts at another pixel.
func (r gradient) moved(x, y int) gradient { return gradient{r.value(x, y), r.perX, r.perY, r.limit} }

// mirrored returns the gradient that counts from the other end.
func (r gradient) mirrored() gradient { return gradient{r.limit - 1 - r.at, -r.perX, -r.perY, r.limit} }

// shows reports whether the coordinate is in range at a pixel.
func (r gradient) shows(x, y int) bool { return uint64(r.value(x, y)) < uint64(r.limit) }

// covers reports whether the coordinate is in range all over a rectangle.
func (r gradient) covers(width, height int) bool {
	return r.shows(0, 0) && r.shows(width-1, 0) && r.shows(0, height-1) && r.shows(width-1, height-1)
}

// passage returns those i from 0 up to n for which at + i×step is in [0, limit).
func passage(at, step, limit int64, n int) (from, to int) {
	if step < 0 {
		at, step = limit-1-at, -step
	}
	if step == 0 {
		if uint64(at) < uint64(limit) {
			return 0, n
		}
		return 0, 0
	}
	reaching := func(goal int64) int { return int(min(uint64(max(goal-at+step-1, 0))/uint64(step), uint64(n))) }
	return reaching(0), reaching(limit)
}

// A patch is a rectangle of the destination, on which a parallelogram is drawn.
type patch struct {
	style // with no flip
	rect
	u, v gradient
}

// columns returns the part of a row that the parallelogram covers.
func (p *patch) columns(y int) (from, to int) {
	uFrom, uTo := passage(p.u.value(0, y), p.u.perX, p.u.limit, p.width)
	vFrom, vTo := passage(p.v.value(0, y), p.v.perX, p.v.limit, p.width)
	return max(uFrom, vFrom), min(uTo, vTo)
}

func (p *patch) run() {
	if p.op&^op.Keyed == op.Copy {
		p.copy()
	} else {
		p.runStaged()
	}
}

// copy draws a patch with no remap or blend.
func (p *patch) copy() {
	if k := p.tier.kernel(op.Transform|p.op, p.width); k != pureGo && p.suits(k.window()) {
		p.trace(k)
	} else {
		p.copyGeneric()
	}
}

// runStaged copies into a buffer, a block at a time, and draws from there.
func (p *patch) runStaged() {
	const maxWidth, grain = 128, 8 // blocks are rounded up to whole windows
	var stage [4096]uint8
	var block patch
	hidden, hides := p.hiddenIndex()
	width := min(p.width, maxWidth)
	stride := (width + grain - 1) &^ (grain - 1)
	height := len(stage) / stride &^ (grain - 1)
	block.style, block.dst, block.src = plainStyle(op.Copy, p.tier), planeOf(stage[:], stride), p.src
	for y := 0; y < p.height; y += height {
		for x := 0; x < p.width; x += width {
			j := newJob(p.style, rect{min(width, p.width-x), min(height, p.height-y), p.dst.moved(x, y), block.dst})
			block.u, block.v = p.u.moved(x, y), p.v.moved(x, y)
			block.width, block.height = (j.width+grain-1)&^(grain-1), (j.height+grain-1)&^(grain-1)
			covered := block.u.covers(j.width, j.height) && block.v.covers(j.width, j.height)
			if hides && !covered {
				fill := newJob(fillStyle(hidden, p.tier), rect{stride * j.height, 1, block.dst, block.dst})
				fill.run()
			}
			block.copy()
			if hides || covered {
				j.run()
			} else {
				block.runCovered(&j)
			}
		}
	}
}

// runCovered does the part of a job that the parallelogram covers.
func (p *patch) runCovered(j *job) {
	row := *j
	row.height = 1
	for y := range j.height {
		from, to := p.columns(y)
		if row.width = min(to, j.width) - from; row.width > 0 {
			row.dst, row.src = j.dst.moved(from, y), j.src.moved(from, y)
			row.run()
		}
	}
}

// hiddenIndex returns a source index that draws nothing, if there is one.
func (s *style) hiddenIndex() (index uint8, ok bool) {
	if s.op.Has(op.LateKey) {
		i := bytes.IndexByte(s.remap[:], s.key.index)
		return uint8(i), i >= 0
	}
	return s.key.Index()
}
