package fuzz

import (
	"bytes"
	"image"
	"testing"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
)

// fuzzRules runs a target whose inputs are a combination of options, a size,
// and a seed for all else. Its own seeds cover every combination.
func fuzzRules(f *testing.F, target func(t *testing.T, d dice, r rule, width, height int)) {
	for n := range ruleCount() {
		f.Add(uint64(n), uint16(n), uint16(n*37), uint8(n*11))
	}
	f.Fuzz(func(t *testing.T, seed uint64, options, width uint16, height uint8) {
		d := roll(seed)
		for range 4 {
			target(t, d, d.rule(int(options)), int(width%400), int(height%80))
		}
	})
}

// target returns a destination, and a place on it for a sprite of the given size.
func (d dice) target(width, height int) (*image.Paletted, image.Point) {
	dst := d.image(d.corner(), d.IntN(2*width+9), d.IntN(2*height+3), 0)
	copy(dst.Pix, d.bytes(len(dst.Pix)))
	return dst, image.Pt(d.near(dst.Rect.Min.X-width/2, dst.Rect.Max.X-width/2), d.near(dst.Rect.Min.Y-height/2, dst.Rect.Max.Y-height/2))
}

func FuzzDraw(f *testing.F) {
	fuzzRules(f, func(t *testing.T, d dice, r rule, width, height int) {
		src := d.image(d.corner(), width, height, r.key)
		dst, dp := d.target(width, height)
		d.shrink(r, dst.Pix, src.Pix)
		checkDraw(t, dst, dp, src, d.around(src.Rect), r)
	})
}

func checkDraw(t *testing.T, dst *image.Paletted, dp image.Point, src *image.Paletted, sr image.Rectangle, r rule) {
	t.Helper()
	want := bytes.Clone(dst.Pix)
	oracleDraw(over(dst, want), dp, src, sr, r)
	agree(t, dst.Pix, want, func(pix []byte, tier kernels.Tier) {
		blit8.Draw(over(dst, pix), dp, src, sr, r.options(tier))
	}, dst.Rect, dp, src.Rect, sr, r)
}

// FuzzDrawOverlapping lays both images over one buffer, at any offsets and strides.
func FuzzDrawOverlapping(f *testing.F) {
	fuzzRules(f, func(t *testing.T, d dice, r rule, width, height int) {
		src, dst := d.image(image.Point{}, width, height, r.key), d.image(image.Point{}, width, height, r.key)
		if d.IntN(4) > 0 {
			src.Stride += d.IntN(2) * width
			dst.Stride = src.Stride
		}
		reach := 1 + d.IntN(1+src.Stride<<d.IntN(4))
		checkOverlap(t, d, dst, src, d.IntN(reach), d.IntN(reach), r)
	})
}

// checkOverlap draws src whole onto dst, both at offsets into one new buffer.
func checkOverlap(t *testing.T, d dice, dst, src *image.Paletted, dstAt, srcAt int, r rule) {
	t.Helper()
	w, h := src.Rect.Dx(), src.Rect.Dy()
	before := d.sprite(max(dstAt+extent(w, h, dst.Stride), srcAt+extent(w, h, src.Stride)), max(r.key, 0))
	want := bytes.Clone(before)
	oracleWhole(over(dst, want[dstAt:]), over(src, want[srcAt:]), r)
	agree(t, before, want, func(pix []byte, tier kernels.Tier) {
		blit8.Draw(over(dst, pix[dstAt:]), dst.Rect.Min, over(src, pix[srcAt:]), src.Rect, r.options(tier))
	}, src.Rect, "offsets", dstAt, srcAt, "strides", dst.Stride, src.Stride, r)
}

// row wraps a span as an image.
func row(pix []byte) *image.Paletted {
	return &image.Paletted{Pix: pix, Stride: len(pix), Rect: image.Rect(0, 0, len(pix), 1)}
}

func FuzzDrawSpan(f *testing.F) {
	fuzzRules(f, func(t *testing.T, d dice, r rule, dstLen, _ int) {
		srcLen := max(0, dstLen+d.IntN(2)*(d.IntN(21)-10))
		before, n := d.sprite(2*max(dstLen, srcLen)+8, max(r.key, 0)), min(dstLen, srcLen)
		dstAt, srcAt := d.IntN(len(before)-dstLen), d.IntN(len(before)-srcLen)
		want := bytes.Clone(before)
		oracleWhole(row(want[dstAt:][:n]), row(want[srcAt:][:n]), r)
		agree(t, before, want, func(pix []byte, tier kernels.Tier) {
			blit8.DrawSpan(pix[dstAt:][:dstLen], pix[srcAt:][:srcLen], r.options(tier))
		}, dstAt, dstLen, srcAt, srcLen, r)
	})
}

func FuzzFill(f *testing.F) {
	fuzzRules(f, func(t *testing.T, d dice, r rule, width, height int) {
		dst, index := d.image(d.corner(), width, height, 0), uint8(d.key())
		area, want := d.around(dst.Rect), bytes.Clone(dst.Pix)
		oracleFill(over(dst, want), area, index, r)
		agree(t, dst.Pix, want, func(pix []byte, tier kernels.Tier) {
			blit8.Fill(over(dst, pix), area, index, r.options(tier))
		}, dst.Rect, area, index, r)
	})
}

func FuzzView(f *testing.F) {
	fuzzRules(f, func(t *testing.T, d dice, _ rule, width, height int) {
		m := d.image(d.corner(), width, height, 0)
		r := d.around(m.Rect)
		got, want := blit8.View(m, r), m.SubImage(r).(*image.Paletted)
		if got.Rect != want.Rect || got.Stride != want.Stride || len(got.Pix) != len(want.Pix) ||
			len(got.Pix) > 0 && &got.Pix[0] != &want.Pix[0] {
			t.Fatalf("View(%v, %v) is %v at stride %d, unlike SubImage", m.Rect, r, got.Rect, got.Stride)
		}
	})
}

// FuzzNewBlend spoils one entry of a structured table, and draws every pair of indices.
func FuzzNewBlend(f *testing.F) {
	for kind := range uint8(tableKinds) {
		for i, place := range []uint16{0, 0xffff, 0x0107, 0xe0ff, 0x5aa5, 0x0018} {
			f.Add(uint64(kind), kind, place, uint8(1<<(i+int(kind)%3)>>1))
		}
	}
	square := image.Rect(0, 0, 256, 256)
	src, dst := image.NewPaletted(square, nil), image.NewPaletted(square, nil)
	for i := range src.Pix {
		src.Pix[i], dst.Pix[i] = uint8(i>>8), uint8(i)
	}
	f.Fuzz(func(t *testing.T, seed uint64, kind uint8, place uint16, change uint8) {
		entries := roll(seed).table(int(kind % tableKinds)).entries
		entries[place>>8][place&255] ^= change
		var want []byte
		for s := range entries {
			want = append(want, entries[s][:]...)
		}
		blend := blit8.NewBlend(entries)
		clear(entries[:]) // it must have been copied
		agree(t, dst.Pix, want, func(pix []byte, tier kernels.Tier) {
			blit8.Draw(over(dst, pix), image.Point{}, src, square, &blit8.Options{Blend: blend, Tier: tier})
		})
		if got := blend.At(uint8(place>>8), uint8(place)); got != want[place] {
			t.Errorf("At gives %d, want %d", got, want[place])
		}
	})
}

func TestLiveBlendShowsEditsAtOnce(t *testing.T) {
	d := roll(14)
	for n := range 8 * 8 {
		srcBits, dstBits := 1+n/8, 1+n%8
		table := make([]byte, max(1<<(srcBits+dstBits), d.IntN(2)*256))
		blend := blit8.LiveBlend(table, srcBits, dstBits)
		copy(table, d.bytes(len(table)))
		dst, src := d.bytes(200), d.bytes(200)
		want := make([]byte, len(dst))
		for i := range want {
			if want[i] = table[int(src[i])%(1<<srcBits)<<dstBits|int(dst[i])%(1<<dstBits)]; blend.At(src[i], dst[i]) != want[i] {
				t.Fatalf("At is wrong for %d and %d bits", srcBits, dstBits)
			}
		}
		agree(t, dst, want, func(pix []byte, tier kernels.Tier) {
			blit8.DrawSpan(pix, src, &blit8.Options{Blend: blend, Tier: tier})
		}, srcBits, dstBits)
	}
}
