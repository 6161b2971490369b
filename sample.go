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
// allocates only if a long dst lies in the same range of memory as src.
func SampleSpan(dst []uint8, src *image.Paletted, u, v, du, dv int32, o *Options) {
	if o == nil {
		o = &opaqueCopy
	}
	var s span
	s.style = o.style()
	if !hasArea(src) || !hasRows(src) || len(dst) == 0 {
		check("src", src)
		return
	}
	s.op &^= op.Flip
	s.dst, s.count, s.src = planeOf(dst, 0), len(dst), wholePlane(src)
	s.u, s.v = orbitOf(u, du, src.Rect.Dx(), o.FlipX), orbitOf(v, dv, src.Rect.Dy(), o.FlipY)
	if meet(s.dst.after(s.src), len(dst)-1, (src.Rect.Dy()-1)*src.Stride+src.Rect.Dx()-1) {
		s.runOverlapping()
	} else {
		s.run()
	}
}
