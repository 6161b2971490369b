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
		checkFencedStretch(t, f, dst, src, r)
	})
}

func checkFencedStretch(t *testing.T, f fences, dst, src *image.Paletted, r rule) {
	want := bytes.Clone(dst.Pix)
	oracleStretch(over(dst, want), dst.Rect, src, src.Rect, r)
	f.check(t, dst.Pix, want, src.Pix, func(dstPix, srcPix []byte, atEnd bool, tier kernels.Tier) {
		blit8.Stretch(over(dst, dstPix), dst.Rect, over(src, srcPix), src.Rect, f.options(r, atEnd, tier))
	}, dst.Rect, src.Rect, r)
}

// TestSweepStretchCopies takes every pair of small widths, because the two
// together choose the kernel that copies, and where its windows lie.
func TestSweepStretchCopies(t *testing.T) {
	t.Parallel()
	f, d := newFences(t), roll(5)
	for n := range 72 * 72 {
		r := rule{key: -1, flipX: d.flip(), flipY: d.flip()}
		if d.flip() {
			r.key = d.key()
		}
		// The last source widths are far larger, and shrink the most.
		from, to := 1+n/72+max(n/72-64, 0)*60, 1+n%72
		dst, src := d.image(image.Point{}, to, 1+d.IntN(3), 0), d.image(image.Point{}, from, 1+d.IntN(3), r.key)
		checkFencedStretch(t, f, dst, src, r)
	}
}

// TestStretchIsExactAtEverySize looks at the far end of ever larger stretches,
// where rounding in fixed point has had longest to build up.
func TestStretchIsExactAtEverySize(t *testing.T) {
	d := roll(6)
	for size := 300; size < 1<<20; size += size/8 + d.IntN(9) {
		dst, src := d.image(image.Point{}, 300, 2, 0), d.image(image.Point{}, size/2+d.IntN(size), 1, -1)
		dr, r := image.Rect(300-size, 0, 300, 2), rule{key: -1}
		want := bytes.Clone(dst.Pix)
		oracleStretch(over(dst, want), dr, src, src.Rect, r)
		agree(t, dst.Pix, want, func(pix []byte, tier kernels.Tier) {
			blit8.Stretch(over(dst, pix), dr, src, src.Rect, r.options(tier))
		}, dr, src.Rect)
	}
}
