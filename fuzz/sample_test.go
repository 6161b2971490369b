package fuzz

import (
	"bytes"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
)

// A line is the coordinates that SampleSpan takes.
type line struct{ u, v, du, dv int32 }

func (l line) draw(dst []byte, src *image.Paletted, o *blit8.Options) {
	blit8.SampleSpan(dst, src, l.u, l.v, l.du, l.dv, o)
}

func oracleSampleSpan(dst []byte, src *image.Paletted, l line, r rule) {
	if src.Rect.Empty() {
		return
	}
	before := bytes.Clone(src.Pix)
	coordinate := func(at, step int32, i, size int, flip bool) int {
		n := int((int64(at) + int64(i)*int64(step)) >> 16 % int64(size))
		if n = (n + size) % size; flip {
			return size - 1 - n
		}
		return n
	}
	for i := range dst {
		x, y := coordinate(l.u, l.du, i, src.Rect.Dx(), r.flipX), coordinate(l.v, l.dv, i, src.Rect.Dy(), r.flipY)
		dst[i] = r.paint(before[y*src.Stride+x], dst[i])
	}
}

// line returns numbers of every size, and often whole or extreme ones.
func (d dice) line() line {
	n := func() int32 {
		return [...]int32{
			int32(d.Uint32()), int32(d.Uint32()) >> d.IntN(32), int32(d.Uint32()) >> 14,
			int32(d.IntN(9)-4)<<16 + int32(d.IntN(3)-1), math.MinInt32 + int32(d.IntN(3)-1),
		}[d.IntN(5)]
	}
	return line{n(), n(), n(), n()}
}

// repeating returns a source whose sides are often powers of two.
func (d dice) repeating(width, height, key int) *image.Paletted {
	if d.IntN(4) == 0 { // this size has kernels of its own, if it is aligned, as it is beside a guard page
		return &image.Paletted{Pix: d.sprite(64*64, max(key, 0)), Stride: 64, Rect: image.Rect(0, 0, 64, 64)}
	}
	if d.flip() {
		width, height = 1<<d.IntN(9), 1<<d.IntN(8)
	}
	return d.image(d.corner(), width, height, key)
}

func FuzzSampleSpan(f *testing.F) {
	fuzzRules(f, func(t *testing.T, d dice, r rule, width, height int) {
		src, l, n := d.repeating(width, height, r.key), d.line(), d.IntN(1<<d.IntN(15))

		// Both lie in one buffer, and sometimes overlap.
		before, srcAt := append(d.bytes(n), src.Pix...), n
		if d.IntN(4) == 0 {
			srcAt = d.IntN(n + 1)
		}
		want := bytes.Clone(before)
		oracleSampleSpan(want[:n], over(src, want[srcAt:]), l, r)
		agree(t, before, want, func(pix []byte, tier kernels.Tier) {
			l.draw(pix[:n], over(src, pix[srcAt:]), r.options(tier))
		}, n, src.Rect, l, r)
	})
}

func TestSweepSampleSpan(t *testing.T) {
	sweepRules(t, 2*optionCombinations, func(f fences, d dice, r rule, width int) {
		dst, src, l := d.bytes(width), d.repeating(1+d.IntN(70), d.sweepHeight(), r.key), d.line()
		want := bytes.Clone(dst)
		oracleSampleSpan(want, src, l, r)
		f.check(t, dst, want, src.Pix, func(dst, srcPix []byte, atEnd bool, tier kernels.Tier) {
			l.draw(dst, over(src, srcPix), f.options(r, atEnd, tier))
		}, width, src.Rect, l, r)
	})
}

// The sizes lie around those at which a coordinate or an offset outgrows its lane.
func TestSampleSpanAtLargeSizes(t *testing.T) {
	d := roll(7)
	for _, side := range []int{1 << 13, 1 << 14, 1 << 15, 1 << 16, 1 << 17} {
		for n := range 18 {
			size := []image.Point{{side + n%3 - 1, 2}, {2, side + n%3 - 1}, {4, 4}}[n/3%3]
			src := &image.Paletted{Stride: size.X, Rect: image.Rectangle{Max: size}}
			if size.X == 4 {
				src.Stride = side + n%3 - 1
			}
			src.Pix = d.bytes(extent(size.X, size.Y, src.Stride))
			before, l, r := d.bytes(300+n/17*300_000), d.line(), d.rule(d.IntN(optionCombinations))
			want := bytes.Clone(before)
			oracleSampleSpan(want, src, l, r)
			agree(t, before, want, func(pix []byte, tier kernels.Tier) { l.draw(pix, src, r.options(tier)) }, size, src.Stride, l, r)
		}
	}
}

// A short sweep can miss the loop or the tail of a kernel that needs several options at once.
func TestEverySpanKernelLoops(t *testing.T) {
	f, d := newFences(t), roll(16)
	for n := range 2 * optionCombinations {
		for _, size := range slices.Repeat([]image.Point{{32, 16}, {37, 11}, {512, 16}, {16, 512}}, 3) {
			r, dst, l := d.rule(n), d.bytes(83), line{int32(d.Uint32()), int32(d.Uint32()), int32(d.Uint32()), int32(d.Uint32())}
			src, want := d.image(d.corner(), size.X, size.Y, r.key), bytes.Clone(dst)
			oracleSampleSpan(want, src, l, r)
			f.check(t, dst, want, src.Pix, func(dst, srcPix []byte, atEnd bool, tier kernels.Tier) {
				l.draw(dst, over(src, srcPix), f.options(r, atEnd, tier))
			}, src.Rect, l, r)
		}
	}
}
