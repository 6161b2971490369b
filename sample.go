package blit8

import (
	"image"

	"github.com/blit8/blit8/internal/op"
)

// SampleSpan draws into dst[i] the pixel of src at (u + i×du, v + i×dv), in
// 16.16 fixed point from src.Rect.Min, rounded down. It draws one row of a
// textured floor or wall, or of a rotating map.
//
// src repeats without end, and the sums do not overflow. It may have any size,
// and is fastest if both sides are powers of two. An empty src draws nothing.
// Flips mirror src within itself. In all else SampleSpan is like [Draw]. It
// allocates only if a long dst lies in the same range of memory as src,
// or if a table lies in dst.
func SampleSpan(dst []uint8, src *image.Paletted, u, v, du, dv int32, o *Options) {
	if o == nil {
		o = &opaqueCopy
	}
	// Short spans spend half their time here, so the common path makes few calls.
	var s span
	s.style = o.styleOf(o.operation()&^op.Flip, resolve(o.Tier))
	if !hasArea(src) || !hasRows(src) || len(dst) == 0 {
		check("src", src)
		return
	}
	width, height := src.Rect.Max.X-src.Rect.Min.X, src.Rect.Max.Y-src.Rect.Min.Y
	s.dst, s.count, s.src = planeOf(dst, 0), len(dst), wholePlane(src)
	s.u, s.v = orbitOf(u, du, width, o.FlipX), orbitOf(v, dv, height, o.FlipY)
	s.rowWeight = uint32(src.Stride) << 16
	s.kind = op.SampleMasked
	if width&(width-1)|height&(height-1) != 0 {
		s.kind, s.u, s.v = op.Sample, s.u.wrapped(), s.v.wrapped()
	} else if width == op.FlatSide && height == op.FlatSide && src.Stride == op.FlatSide && s.src.isAligned(op.FlatSide) {
		s.kind = op.SampleFlat
	}
	if width > maxSampledSide || height > maxSampledSide || src.Stride > maxSampledStride {
		s.sampler = genericTier
	} else {
		s.sampler = s.tier
	}
	if s.nearRemap(dst) || s.isLive() {
		s.detach(footprint{s.dst, len(dst), 1})
	}
	var k kernel
	if o.Blend == nil {
		k = s.kernel()
	} else {
		k = s.blendKernel()
	}
	switch {
	case meet(s.dst.after(s.src), len(dst)-1, (height-1)*src.Stride+width-1):
		s.runOverlapping()
	case k != pureGo && len(dst) <= maxPiece:
		s.launch(k)
	default:
		s.run()
	}
}
