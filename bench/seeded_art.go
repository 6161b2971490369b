package bench

import (
	"image"
	"image/color"
	"math"

	"github.com/blit8/blit8/internal/art"
)

// seededArt imitates the art of a 1990s game: a palette of shaded ramps, rough
// tiles, and about two hundred sprites that are a little under half opaque.
// Most are figures of 30 to 60 pixels, and one in nine is a wide, sparse sheet.
func seededArt() *art.Set {
	r, set := seeded(), &art.Set{}
	for range 16 {
		red, green, blue := 60+r.IntN(196), 40+r.IntN(216), 20+r.IntN(236)
		for shade := 1; shade <= 16; shade++ {
			set.Palette = append(set.Palette, color.RGBA{uint8(red * shade / 16), uint8(green * shade / 16), uint8(blue * shade / 16), 0xff})
		}
	}
	// blob paints a lit, grainy ellipse in one ramp.
	blob := func(m *image.Paletted, cx, cy, rx, ry float64) {
		ramp := 16 * r.IntN(16)
		for i := range m.Pix {
			dx, dy := (float64(i%m.Stride)-cx)/rx, (float64(i/m.Stride)-cy)/ry
			if d := dx*dx + dy*dy; d < 1.2 && d < 0.9+0.2*r.Float64() {
				shade := 10 - 5*math.Hypot(dx+0.3, dy+0.4) + 4*r.Float64()
				m.Pix[i] = uint8(ramp + min(max(int(shade), 1), 15))
			}
		}
	}
	paint := func(w, h, blobs int, spread, radius float64) *image.Paletted {
		m := image.NewPaletted(image.Rect(0, 0, w, h), set.Palette)
		place := func(size int) float64 { return float64(size) * (0.5 + spread*(r.Float64()-0.5)) }
		reach := func(size int) float64 { return float64(size) * radius * (0.4 + r.Float64()) }
		for range blobs {
			blob(m, place(w), place(h), reach(w), reach(h))
		}
		return m
	}
	for range 48 {
		set.Tiles = append(set.Tiles, paint(64, 64, 3, 0.3, 2))
	}
	for i := range 216 {
		switch {
		case i%9 == 0:
			set.Sprites = append(set.Sprites, paint(256, 70+r.IntN(50), 8, 0.6, 0.16))
		case i%9 < 3:
			set.Sprites = append(set.Sprites, paint(60+r.IntN(60), 50+r.IntN(60), 9, 0.7, 0.18))
		default:
			set.Sprites = append(set.Sprites, paint(12+r.IntN(48), 12+r.IntN(60), 8, 0.7, 0.2))
		}
	}
	return set
}
