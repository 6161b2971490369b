package blit8

import "github.com/blit8/blit8/internal/op"

// spanBits is how many bits of fraction a span's coordinates have.
const spanBits = 16

// An orbit is one coordinate of a source that repeats.
type orbit struct{ at, step, period int64 } // at and step are in [0, period)

func orbitOf(at, step int32, size int, flip bool) orbit {
	o := orbit{int64(at), int64(step), int64(size) << spanBits}
	if flip {
		o.at, o.step = ^o.at, -o.step
	}
	return orbit{modulo(o.at, o.period), modulo(o.step, o.period), o.period}
}

func modulo(n, period int64) int64 {
	n %= period
	return n + period&(n>>63)
}

// A span is a row of pixels to sample from a source that repeats.
type span struct {
	style
	dst, src plane
	count    int
	u, v     orbit
}

func (s *span) run() {
	var stage [1024]uint8
	for x := 0; x < s.count; x += len(stage) {
		s.runThrough(stage[:min(len(stage), s.count-x)], x)
	}
}

func (s *span) runOverlapping() {
	stage := make([]uint8, stageSize)
	if s.count > len(stage) {
		stage = make([]uint8, s.count)
	}
	s.runThrough(stage[:s.count], 0)
}

func (s *span) runThrough(stage []uint8, x int) {
	s.u.at, s.v.at = repeatGeneric(stage, s.src, s.u, s.v)
	j := newJob(s.without(op.Flip), rect{len(stage), 1, s.dst.moved(x, 0), planeOf(stage, 0)})
	j.run()
}
