package blit8

import (
	"math"

	"github.com/blit8/blit8/internal/op"
)

// spanBits is how many bits of fraction a span's coordinates have.
const spanBits = 16

// Kernels that sample keep whole coordinates and strides in signed 16-bit words,
// and add two coordinates before they wrap the sum.
const maxSampledSide, maxSampledStride = 1 << 14, math.MaxInt16

// An orbit is one coordinate of a source that repeats.
type orbit struct{ at, step, period int64 }

func orbitOf(at, step int32, size int, flip bool) orbit {
	if flip {
		return orbit{^int64(at), -int64(step), int64(size) << spanBits}
	}
	return orbit{int64(at), int64(step), int64(size) << spanBits}
}

// wrap brings a number into [0, period).
func (o orbit) wrap(n int64) int64 {
	if uint64(n+o.period) >= uint64(2*o.period) {
		n %= o.period
	}
	return n + o.period&(n>>63)
}

// after returns the orbit some steps on.
func (o orbit) after(steps int) orbit {
	return orbit{o.wrap(o.at + int64(steps)*o.step), o.step, o.period}
}

// wrapped returns the same orbit, with no number outside [0, period).
func (o orbit) wrapped() orbit { return orbit{o.wrap(o.at), o.wrap(o.step), o.period} }

// A span is a row of pixels to sample from a source that repeats. It is the
// argument of the kernels that do so.
type span struct {
	style     // with no flip
	dst, src  plane
	count     int
	u, v      orbit
	rowWeight uint32 // the source's stride, in the high half
	kind      op.Op  // op.SampleMasked or SampleFlat, or else Sample, with wrapped orbits
	sampler   tier   // the style's, unless the source is too large for kernels
}

// kernel returns what draws a span that has no blend in one step.
func (s *span) kernel() kernel { return s.sampler.kernel(s.kind|s.op, s.count) }

// worthStaging is the length from which a blend that has vector kernels is faster through a buffer.
const worthStaging = 128

// blendKernel is kernel for a span that has one.
func (s *span) blendKernel() kernel {
	switch {
	case s.blend.rows == nil || s.op.Kind() != op.Blend && s.count >= worthStaging:
		return pureGo
	case s.kind == op.Sample:
		return s.sampler.kernel(s.op.WithKind(op.SampleBlend), s.count)
	}
	return s.sampler.kernel(s.op.WithKind(op.SampleMaskedBlend), s.count)
}

// run draws a span that does not overlap its source.
func (s *span) run() {
	if s.op&^(op.Keyed|op.Remap) != op.Copy {
		var stage [512]uint8 // clearing a larger one would be much of a short span's time
		s.runThrough(stage[:])
	} else {
		s.runInPieces()
	}
}

// runInPieces draws with no blend or late key. It relies on the stack check in
// runPiece, where the goroutine can stop.
func (s *span) runInPieces() {
	if s.count <= maxPiece {
		s.runPiece()
		return
	}
	piece := *s
	for x := 0; x < s.count; x += maxPiece {
		piece.dst, piece.count = s.dst.moved(x, 0), min(maxPiece, s.count-x)
		piece.runPiece()
		piece.u, piece.v = piece.u.after(maxPiece), piece.v.after(maxPiece)
	}
}

func (s *span) runPiece() {
	if k := s.kernel(); k != pureGo {
		s.launch(k)
	} else {
		s.sampleGeneric()
	}
}

// runThrough samples into a buffer, as much as it holds at a time, and draws from there.
func (s *span) runThrough(stage []uint8) {
	var j job
	var plain span
	j.style, j.src, j.height = s.style, planeOf(stage, 0), 1
	plain.src, plain.rowWeight, plain.kind, plain.sampler = s.src, s.rowWeight, s.kind, s.sampler
	for x := 0; x < s.count; x += len(stage) {
		j.dst, j.width = s.dst.moved(x, 0), min(len(stage), s.count-x)
		if x > 0 {
			s.u, s.v = s.u.after(len(stage)), s.v.after(len(stage))
		}
		plain.dst, plain.count, plain.u, plain.v = j.src, j.width, s.u, s.v
		plain.runInPieces()
		j.run()
	}
}

// runOverlapping draws as if the source had been read first. Inlined, its
// buffer would be on the stack in every call.
//
//go:noinline
func (s *span) runOverlapping() {
	stage := make([]uint8, stageSize)
	if s.count > len(stage) {
		stage = make([]uint8, s.count)
	}
	s.runThrough(stage)
}
