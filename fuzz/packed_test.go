package fuzz

import (
	"bytes"
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
)

// texture sometimes redraws a sprite as solid, or as stripes.
func (d dice) texture(m *image.Paletted, key int) {
	pattern := d.IntN(8)
	for i := range m.Pix {
		if pattern == 0 && i%2 == 0 {
			m.Pix[i] = uint8(key)
		} else if pattern < 2 && m.Pix[i] == uint8(key) {
			m.Pix[i] ^= 1 + d.byte()%255
		}
	}
}

func FuzzDrawPacked(f *testing.F) {
	fuzzRules(f, func(t *testing.T, d dice, r rule, width, height int) {
		height, r.key = height<<d.IntN(3), max(r.key, 0)
		late := r.lateKey
		r.lateKey = false
		src := d.image(d.corner(), width, height, r.key)
		d.texture(src, r.key)
		dst, dp := d.target(width, height)
		sr, packed := d.around(src.Rect), blit8.Pack(src, uint8(r.key))
		if packed.Bounds() != src.Rect {
			t.Fatalf("the bounds are %v, want %v", packed.Bounds(), src.Rect)
		}

		want := bytes.Clone(dst.Pix)
		oracleDraw(over(dst, want), dp, src, sr, r)
		clear(src.Pix) // it must have been copied
		r.lateKey = late
		r.key = d.IntN(3) - 1 // and the key in the options plays no part
		agree(t, dst.Pix, want, func(pix []byte, tier kernels.Tier) {
			blit8.DrawPacked(over(dst, pix), dp, packed, sr, r.options(tier))
		}, dst.Rect, dp, src.Rect, sr, r)
	})
}

// TestSweepPacked draws onto a destination that is cut short on random sides.
func TestSweepPacked(t *testing.T) {
	sweepRules(t, ruleCount(), func(f fences, d dice, r rule, width int) {
		if r.lateKey = false; r.key < 0 {
			return
		}
		src := d.image(image.Point{}, width, d.sweepHeight(), r.key)
		d.texture(src, r.key)
		cut := func(size int) int { return d.IntN(2) * d.IntN(size/2+1) }
		corner := image.Pt(cut(width), cut(src.Rect.Dy()))
		dst := d.image(corner, width-corner.X-cut(width), src.Rect.Dy()-corner.Y-cut(src.Rect.Dy()), 0)
		want, packed := bytes.Clone(dst.Pix), blit8.Pack(src, uint8(r.key))
		oracleDraw(over(dst, want), image.Point{}, src, src.Rect, r)
		f.check(t, dst.Pix, want, nil, func(pix, _ []byte, atEnd bool, tier kernels.Tier) {
			blit8.DrawPacked(over(dst, pix), image.Point{}, packed, src.Rect, f.options(r, atEnd, tier))
		}, dst.Rect, src.Rect, r)
	})
}

// sheets are the ways in which a large sheet may be filled: whether each pixel shows.
var sheets = map[string]func(r *rand.Rand, x, y int) bool{
	"solid":  func(*rand.Rand, int, int) bool { return true },
	"discs":  func(_ *rand.Rand, x, y int) bool { return (x%16-8)*(x%16-8)+(y%16-8)*(y%16-8) < 50 },
	"apart":  func(_ *rand.Rand, x, y int) bool { return x%40 < 12 && y%40 < 12 },
	"tenth":  func(r *rand.Rand, _, _ int) bool { return r.IntN(10) == 0 },
	"specks": func(r *rand.Rand, _, _ int) bool { return r.IntN(100) == 0 },
}

func newSheet(name string, width, height int) *image.Paletted {
	m, r, shows := image.NewPaletted(image.Rect(0, 0, width, height), nil), rand.New(rand.NewPCG(1, 2)), sheets[name]
	for i := range m.Pix {
		if shows(r, i%width, i/width) {
			m.Pix[i] = uint8(1 + r.IntN(255))
		}
	}
	return m
}

// TestPartsOfPackedSheets draws parts that start at every column, across strips and blocks.
func TestPartsOfPackedSheets(t *testing.T) {
	r, tiers := rand.New(rand.NewPCG(3, 4)), kernels.Available()
	for name := range sheets {
		for _, width := range []int{384, 385, 391} {
			sheet := newSheet(name, width, 600)
			packed := blit8.Pack(sheet, 0)
			for x := -8; x < width; x++ {
				part := image.Rect(0, 0, 1+r.IntN(8<<r.IntN(5)), 1+r.IntN(80)).Add(image.Pt(x, r.IntN(600)))
				o := blit8.Options{Key: blit8.KeyOf(0), FlipX: r.IntN(2) == 0, FlipY: r.IntN(2) == 0, Tier: tiers[r.IntN(len(tiers))]}
				got, want := image.NewPaletted(part.Inset(-9), nil), image.NewPaletted(part.Inset(-9), nil)
				blit8.DrawPacked(got, part.Min, packed, part, &o)
				blit8.Draw(want, part.Min, sheet, part, &o)
				if !bytes.Equal(got.Pix, want.Pix) {
					t.Fatalf("part %v of the %s sheet %d wide differs from Draw, with %+v", part, name, width, o)
				}
			}
		}
	}
}

// BenchmarkPackedPart draws a 16×16 part of a 2048×2048 sheet, and that part packed alone.
func BenchmarkPackedPart(b *testing.B) {
	dst := image.NewPaletted(image.Rect(0, 0, 320, 200), nil)
	for _, name := range slices.Sorted(maps.Keys(sheets)) {
		sheet := newSheet(name, 2048, 2048)
		whole := blit8.Pack(sheet, 0)
		for _, at := range []image.Point{{0, 0}, {1072, 1136}, {1019, 1017}, {2032, 2032}} {
			part := image.Rect(0, 0, 16, 16).Add(at)
			view := blit8.View(sheet, part)
			for i, packed := range []*blit8.Packed{blit8.Pack(&view, 0), whole} {
				b.Run(fmt.Sprintf("%s/%v/%s", name, at, []string{"alone", "sheet"}[i]), func(b *testing.B) {
					for b.Loop() {
						blit8.DrawPacked(dst, image.Point{}, packed, part, nil)
					}
				})
			}
		}
	}
}

func BenchmarkPackedWhole(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(sheets)) {
		for _, size := range []int{16, 64, 2048} {
			sheet := newSheet(name, size, size)
			dst, packed := image.NewPaletted(sheet.Rect, nil), blit8.Pack(sheet, 0)
			b.Run(fmt.Sprintf("%s/%d", name, size), func(b *testing.B) {
				for b.Loop() {
					blit8.DrawPacked(dst, image.Point{}, packed, sheet.Rect, nil)
				}
				b.ReportMetric(float64(packed.Size()), "bytes")
			})
		}
	}
}
