package fuzz

import (
	"bytes"
	"image"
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
		src := d.image(d.corner(), width, height, r.key)
		d.texture(src, r.key)
		dst, dp := d.target(width, height)
		sr, packed := d.around(src.Rect), blit8.Pack(src, uint8(r.key))
		if packed.Bounds() != src.Rect {
			t.Fatalf("the bounds are %v, want %v", packed.Bounds(), src.Rect)
		}

		want := bytes.Clone(dst.Pix)
		oracleDraw(over(dst, want), dp, src, sr, r)
		clear(src.Pix)        // it must have been copied
		r.key = d.IntN(3) - 1 // and the key in the options plays no part
		agree(t, dst.Pix, want, func(pix []byte, tier kernels.Tier) {
			blit8.DrawPacked(over(dst, pix), dp, packed, sr, r.options(tier))
		}, dst.Rect, dp, src.Rect, sr, r)
	})
}

// TestSweepPacked draws onto a destination that is cut short on random sides.
func TestSweepPacked(t *testing.T) {
	sweepRules(t, ruleCount(), func(f fences, d dice, r rule, width int) {
		if r.key < 0 {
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
