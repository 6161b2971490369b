package fuzz

import (
	"bytes"
	"image"
	"testing"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
)

func oracleStretch(dst *image.Paletted, dr image.Rectangle, src *image.Paletted, sr image.Rectangle, r rule) {
	oracleAxes(dst, src,
		axis{dr.Min.X, minus(exact(dr.Max.X), exact(dr.Min.X)), sr.Min.X, sr.Max.X, r.flipX},
		axis{dr.Min.Y, minus(exact(dr.Max.Y), exact(dr.Min.Y)), sr.Min.Y, sr.Max.Y, r.flipY}, r)
}

func FuzzStretch(f *testing.F) {
	fuzzRules(f, func(t *testing.T, d dice, r rule, width, height int) {
		src := d.image(d.corner(), width, height, r.key)
		dst := d.image(d.corner(), d.IntN(1<<d.IntN(10)), d.IntN(150), 0)
		dr, sr := d.around(dst.Rect), d.around(src.Rect)

		// Both lie in one buffer, and sometimes overlap.
		before, srcAt := append(dst.Pix, src.Pix...), len(dst.Pix)
		if d.IntN(4) == 0 {
			srcAt = d.IntN(srcAt + 1)
		}
		want := bytes.Clone(before)
		oracleStretch(over(dst, want), dr, over(src, want[srcAt:]), sr, r)
		agree(t, before, want, func(pix []byte, tier kernels.Tier) {
			blit8.Stretch(over(dst, pix), dr, over(src, pix[srcAt:]), sr, r.options(tier))
		}, dst.Rect, dr, src.Rect, sr, r)
	})
}

func TestSweepStretch(t *testing.T) {
	sweepRules(t, 2*16, func(f fences, d dice, r rule, width int) {
		dst, src := d.image(image.Point{}, width, d.sweepHeight(), 0), d.image(image.Point{}, d.IntN(301), d.sweepHeight(), r.key)
		if d.flip() {
			dst, src = src, dst
		}
		want := bytes.Clone(dst.Pix)
		oracleStretch(over(dst, want), dst.Rect, src, src.Rect, r)
		f.check(t, dst.Pix, want, src.Pix, func(dstPix, srcPix []byte, atEnd bool, tier kernels.Tier) {
			blit8.Stretch(over(dst, dstPix), dst.Rect, over(src, srcPix), src.Rect, f.options(r, atEnd, tier))
		}, dst.Rect, src.Rect, r)
	})
}
