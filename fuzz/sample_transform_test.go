package fuzz

import (
	"bytes"
	"hash/crc32"
	"image"
	"math"
	"testing"

	xdraw "golang.org/x/image/draw"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
)

var identity, tilted = [6]float64{1, 0, 0, 0, 1, 0}, [6]float64{0.8, -0.6, 9, 0.6, 0.8, -9}

// sixteenths is a matrix that the oracle can invert in integers. Pixels'
// centres often fall exactly on edges, and otherwise never within rounding of one.
type sixteenths [6]int64

func (s sixteenths) matrix() (m [6]float64) {
	for i, n := range s {
		m[i] = float64(n) / 16
	}
	return m
}

func oracleTransform(dst *image.Paletted, m sixteenths, src *image.Paletted, sr image.Rectangle, r rule) {
	before, det := bytes.Clone(src.Pix), m[0]*m[4]-m[1]*m[3]
	if det == 0 {
		return
	}
	floor := func(n int64) int { return int(math.Floor(float64(n) / float64(det))) }
	for y := dst.Rect.Min.Y; y < dst.Rect.Max.Y; y++ {
		for x := dst.Rect.Min.X; x < dst.Rect.Max.X; x++ {
			dx, dy := 16*int64(x)+8-m[2], 16*int64(y)+8-m[5]
			p := image.Pt(floor(m[4]*dx-m[1]*dy), floor(m[0]*dy-m[3]*dx))
			if !p.In(sr) {
				continue
			}
			if r.flipX {
				p.X = sr.Min.X + sr.Max.X - 1 - p.X
			}
			if r.flipY {
				p.Y = sr.Min.Y + sr.Max.Y - 1 - p.Y
			}
			if p.In(src.Rect) {
				d := &dst.Pix[dst.PixOffset(x, y)]
				*d = r.paint(before[src.PixOffset(p.X, p.Y)], *d)
			}
		}
	}
}

// onto returns a matrix that takes some point of one rectangle to near some point of another.
func (d dice) onto(from, to image.Rectangle) (m sixteenths) {
	for _, i := range []int{0, 1, 3, 4} {
		m[i] = int64([...]int{0, 16, -16, d.IntN(49) - 24, d.IntN(49) - 24, d.IntN(257) - 128}[d.IntN(6)])
	}
	within := func(r image.Rectangle) (x, y int64) {
		return int64(r.Min.X + d.IntN(r.Dx()+1)), int64(r.Min.Y + d.IntN(r.Dy()+1))
	}
	u, v := within(from)
	x, y := within(to)
	m[2], m[5] = 16*x-m[0]*u-m[1]*v+d.Int64N(16), 16*y-m[3]*u-m[4]*v+d.Int64N(3)*8
	return m
}

// modestCorner returns a place that floating point holds well, often just short of a round number.
func (d dice) modestCorner() image.Point {
	coordinate := func() int { return [...]int{0, 0, 2048, -4096, 1 << 20}[d.IntN(5)] - d.IntN(2)*d.IntN(99) }
	return image.Pt(coordinate(), coordinate())
}

func FuzzTransform(f *testing.F) {
	fuzzRules(f, func(t *testing.T, d dice, r rule, width, height int) {
		src := d.image(d.modestCorner(), width, height, r.key)
		dst := d.image(d.modestCorner(), d.IntN(1<<d.IntN(13)), d.IntN(150), 0)
		if d.IntN(8) == 0 {
			dst = over(src, bytes.Clone(src.Pix))
		}
		m, sr := d.onto(src.Rect, dst.Rect), src.Rect
		if d.flip() {
			sr = image.Rectangle{sr.Min.Add(image.Pt(d.IntN(19)-9, d.IntN(19)-9)), sr.Max.Add(image.Pt(d.IntN(19)-9, d.IntN(19)-9))}
		}

		// Both lie in one buffer, and sometimes overlap.
		before, srcAt := append(dst.Pix, src.Pix...), len(dst.Pix)
		if d.IntN(4) == 0 {
			srcAt = d.IntN(srcAt + 1)
		}
		want := bytes.Clone(before)
		oracleTransform(over(dst, want), m, over(src, want[srcAt:]), sr, r)
		agree(t, before, want, func(pix []byte, tier kernels.Tier) {
			blit8.Transform(over(dst, pix), m.matrix(), over(src, pix[srcAt:]), sr, r.options(tier))
		}, dst.Rect, m, src.Rect, sr, r)
	})
}

func TestSweepTransform(t *testing.T) {
	sweepRules(t, 2*optionCombinations, func(f fences, d dice, r rule, width int) {
		dst, src := d.image(image.Point{}, width, d.sweepHeight(), 0), d.image(image.Point{}, 1+d.IntN(200), 1+d.IntN(1<<d.IntN(8)), r.key)
		m, want := d.onto(src.Rect, dst.Rect), bytes.Clone(dst.Pix)
		oracleTransform(over(dst, want), m, src, src.Rect, r)
		f.check(t, dst.Pix, want, src.Pix, func(dstPix, srcPix []byte, atEnd bool, tier kernels.Tier) {
			blit8.Transform(over(dst, dstPix), m.matrix(), over(src, srcPix), src.Rect, f.options(r, atEnd, tier))
		}, dst.Rect, m, src.Rect, r)
	})
}

// The sizes lie around the one at which a coordinate or an offset outgrows its lane.
func TestTransformAtLargeSizes(t *testing.T) {
	d := roll(11)
	for n := range 300 {
		side := 1<<15 + n%5 - 3
		size := []image.Point{{side, 9}, {9, side}, {side / 2, 9}}[n%3]
		src := &image.Paletted{Stride: max(size.X, side*(n%3/2)), Rect: image.Rectangle{Max: size}}
		src.Pix = d.bytes(extent(size.X, size.Y, src.Stride))
		dst, r := d.image(image.Point{}, 40, 40, 0), d.rule(d.IntN(optionCombinations))
		m, want := d.onto(image.Rectangle{size.Sub(image.Pt(9, 9)), size}, dst.Rect), bytes.Clone(dst.Pix)
		oracleTransform(over(dst, want), m, src, src.Rect, r)
		agree(t, dst.Pix, want, func(pix []byte, tier kernels.Tier) {
			blit8.Transform(over(dst, pix), m.matrix(), src, src.Rect, r.options(tier))
		}, size, src.Stride, m, r)
	}
}

// A kernel's coordinates wrap at 1<<16, where a steep step must not find the source again.
func TestSteepTransformsShowTheSourceOnce(t *testing.T) {
	src := &image.Paletted{Pix: bytes.Repeat([]byte{1}, 64), Stride: 8, Rect: square}
	for bits := 4; bits < 32; bits++ {
		// Each squeezes the source into the diagonal, along one of its axes.
		scale := math.Ldexp(1, -bits)
		for _, m := range [][6]float64{{scale, 4, 0, 0, 4, 0}, {4, 0, 0, 4, scale, 0}} {
			want := image.NewPaletted(image.Rect(0, 0, 32, 32), nil)
			for i := range 32 {
				want.SetColorIndex(i, i, 1)
			}
			for _, remap := range []*[256]uint8{nil, {1: 1}} {
				agree(t, make([]byte, len(want.Pix)), want.Pix, func(pix []byte, tier kernels.Tier) {
					blit8.Transform(over(want, pix), m, src, square, &blit8.Options{Key: blit8.KeyOf(0), Remap: remap, Tier: tier})
				}, m)
			}
		}
	}
}

// wildMatrix returns numbers of every size, in rows that are often nearly in
// proportion. It rounds alike on every architecture.
func (d dice) wildMatrix() (m [6]float64) {
	for i := range m {
		usual := float64(d.IntN(4001)-2000) / 1000
		if i%3 == 2 {
			usual = float64(d.IntN(81)) / 2
		}
		m[i] = [...]float64{
			math.Ldexp(usual, d.IntN(81)-40), math.Ldexp(usual, d.IntN(2100)-1050), 0,
			[...]float64{math.NaN(), math.Inf(1), math.Inf(-1), math.MaxFloat64, math.SmallestNonzeroFloat64}[d.IntN(5)], usual,
		}[min(d.IntN(16), 4)]
	}
	if d.IntN(6) == 0 {
		m[3], m[4], m[5] = m[0], m[1]+math.Ldexp(1, -d.IntN(54)), m[2]
	}
	return m
}

// Any matrix stays within both images, and gives one picture on every tier and however it is clipped.
func FuzzTransformInParts(f *testing.F) {
	fuzzRules(f, func(t *testing.T, d dice, r rule, width, height int) {
		dst, src := d.image(image.Pt(-20, -9), 90, 50, 0), d.image(image.Point{}, width, height, r.key)
		m, sr := d.wildMatrix(), d.around(src.Rect)
		if d.IntN(8) == 0 {
			dst, src = d.image(d.corner(), 90, 50, 0), d.image(d.corner(), width, height, r.key)
			sr, m[2], m[5] = d.around(src.Rect), float64(dst.Rect.Min.X), float64(dst.Rect.Min.Y)
		}
		want, lo, hi := bytes.Clone(dst.Pix), dst.Rect.Min, dst.Rect.Max
		blit8.Transform(over(dst, want), m, src, sr, r.options(kernels.Generic))
		cut := lo.Add(image.Pt(d.IntN(90), d.IntN(50)))
		fences := newFences(t)
		fences.check(t, dst.Pix, want, src.Pix, func(dstPix, srcPix []byte, atEnd bool, tier kernels.Tier) {
			for _, corner := range []image.Point{lo, hi, {lo.X, hi.Y}, {hi.X, lo.Y}} {
				part := blit8.View(over(dst, dstPix), image.Rectangle{corner, cut}.Canon())
				blit8.Transform(&part, m, over(src, srcPix), sr, fences.options(r, atEnd, tier))
			}
		}, dst.Rect, m, src.Rect, sr, r)
	})
}

func TestTransformIsTheSameOnEveryArchitecture(t *testing.T) {
	d, sum := roll(8), crc32.NewIEEE()
	src := &image.Paletted{Pix: d.bytes(61 * 47), Stride: 61, Rect: image.Rect(0, 0, 61, 47)}
	for range 3000 {
		dst := image.NewPaletted(image.Rect(-10, -10, 70, 60), nil)
		blit8.Transform(dst, d.wildMatrix(), src, src.Rect, nil)
		sum.Write(dst.Pix)
	}
	if got, want := sum.Sum32(), uint32(0x2759edce); got != want {
		t.Errorf("the checksum is %#x, want %#x", got, want)
	}
}

func TestMatricesWithNoInverseDrawNothing(t *testing.T) {
	src, nan, inf := image.NewPaletted(square, nil), math.NaN(), math.Inf(1)
	for _, m := range [][6]float64{
		{}, {1, 1, 0, 1, 1, 0}, {1, 0, 0, 0, 0, 0.5}, {nan, 0, 0, 0, 1, 0}, {1, 0, nan, 0, 1, 0}, {inf, 0, 0, 0, 1, 0}, {1, 0, 0, 0, 1, -inf},
	} {
		dst := row(bytes.Clone(canaries))
		blit8.Transform(dst, m, src, square, nil)
		same(t, dst.Pix, canaries, m)
	}
}

func TestTransformSamplesAsNearestNeighborDoes(t *testing.T) {
	d := roll(9)
	gray := func(m *image.Paletted) *image.Gray { return &image.Gray{Pix: m.Pix, Stride: m.Stride, Rect: m.Rect} }
	for range 100 {
		dst, src := d.image(image.Pt(-50, -40), 120, 90, 0), d.image(image.Pt(-9, 4), 1+d.IntN(70), 1+d.IntN(70), 0)
		sin, cos := math.Sincos(d.Float64() * 7)
		across, down := 0.2+3*d.Float64(), 0.2+3*d.Float64()
		m := [6]float64{across * cos, d.Float64() - down*sin, 20 * d.Float64(), across * sin, down * cos, 20 * d.Float64()}
		// The two may differ only where a tiny move changes the picture.
		var want [3][]byte
		for i := range want {
			want[i] = bytes.Clone(dst.Pix)
			moved, by := m, float64(i-1)*2e-6
			moved[2], moved[5] = m[2]+(m[0]+m[1])*by, m[5]+(m[3]+m[4])*by
			xdraw.NearestNeighbor.Transform(gray(over(dst, want[i])), moved, gray(src), src.Rect, xdraw.Src, nil)
		}
		blit8.Transform(dst, m, src, src.Rect, nil)
		for i := range dst.Pix {
			if want[0][i] != want[2][i] {
				want[1][i] = dst.Pix[i]
			}
		}
		same(t, dst.Pix, want[1], m)
	}
}

func TestTransformStretchesByCentresOrCorners(t *testing.T) {
	d := roll(10)
	for n := range 300 {
		src := d.image(image.Pt(3, -5), 1+d.IntN(2<<(n%20)), 1+d.IntN(5), 0)
		dst := d.image(image.Pt(-7, 2040), 1+d.IntN(2<<d.IntN(13)), 1+d.IntN(12), 0)
		sr, dr := src.Rect, dst.Rect
		across, down := float64(dr.Dx())/float64(sr.Dx()), float64(dr.Dy())/float64(sr.Dy())
		m := [6]float64{across, 0, float64(dr.Min.X) - across*float64(sr.Min.X), 0, down, float64(dr.Min.Y) - down*float64(sr.Min.Y)}
		want := bytes.Clone(dst.Pix)
		blit8.Stretch(over(dst, want), dr, src, sr, nil)
		blit8.Transform(dst, m, src, sr, nil)
		same(t, dst.Pix, want, "centres", sr, dr)

		for y := range dr.Dy() {
			for x := range dr.Dx() {
				want[y*dst.Stride+x] = src.Pix[y*sr.Dy()/dr.Dy()*src.Stride+int(int64(x)*int64(sr.Dx())/int64(dr.Dx()))]
			}
		}
		m[2], m[5] = m[2]+0.5, m[5]+0.5
		blit8.Transform(dst, m, src, sr, nil)
		same(t, dst.Pix, want, "corners", sr, dr)
	}
}
