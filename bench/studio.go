package bench

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/internal/art"
	"github.com/blit8/blit8/tables"
)

// A studio makes the inputs of the cases from one set of art. The key is always
// index 0, because Allegro knows no other.
type studio struct {
	*art.Set
	own, lattice func() *tables.Builder // for the art's palette, and the default one
}

func newStudio(dir string) (*studio, error) {
	s := &studio{}
	if dir == "" {
		s.Set = seededArt()
	} else if set, err := art.Load(dir); err == nil {
		s.Set = set
	} else {
		return nil, err
	}
	swap := identity()
	swap[0], swap[s.Key] = s.Key, 0
	for _, m := range slices.Concat(s.Tiles, s.Sprites) {
		blit8.DrawSpan(m.Pix, m.Pix, &blit8.Options{Remap: swap})
	}
	s.Palette[s.Key], s.Palette[0], s.Key = s.Palette[0], color.NRGBA{A: 0xff}, 0
	for i, c := range s.Palette {
		s.Palette[i] = color.RGBAModel.Convert(c)
	}
	s.own = sync.OnceValue(func() *tables.Builder { return must(tables.NewBuilder(s.Palette, 0)) })
	s.lattice = sync.OnceValue(func() *tables.Builder { return must(tables.NewBuilder(tables.DefaultPalette())) })
	return s, nil
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func identity() *[256]uint8 {
	var t [256]uint8
	for i := range t {
		t[i] = uint8(i)
	}
	return &t
}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(8, 8)) }

func (s *studio) blank(size image.Point) *image.Paletted {
	return image.NewPaletted(image.Rectangle{Max: size}, s.Palette)
}

// ground returns an opaque image covered in tiles.
func (s *studio) ground(size image.Point) *image.Paletted {
	m, r, step := s.blank(size), seeded(), s.Tiles[0].Rect.Size()
	for y := 0; y < size.Y; y += step.Y {
		for x := 0; x < size.X; x += step.X {
			tile := s.Tiles[r.IntN(len(s.Tiles))]
			blit8.Draw(m, image.Pt(x, y), tile, tile.Rect, nil)
		}
	}
	for i, index := range m.Pix {
		m.Pix[i] = max(index, 1)
	}
	return m
}

// crowd returns a keyed image in which sprites cover at least a share of the pixels.
func (s *studio) crowd(size image.Point, share float64) *image.Paletted {
	m, r := s.blank(size), seeded()
	for hidden, tries := len(m.Pix), 0; float64(hidden) > (1-share)*float64(len(m.Pix)) && tries < 1000; tries++ {
		for range 1 + len(m.Pix)>>16 {
			sprite := s.Sprites[r.IntN(len(s.Sprites))]
			at := image.Pt(r.IntN(size.X), r.IntN(size.Y)).Sub(sprite.Rect.Size().Div(2))
			blit8.Draw(m, at, sprite, sprite.Rect, &blit8.Options{Key: blit8.KeyOf(0)})
		}
		hidden = countKey(m.Pix)
	}
	return m
}

func countKey(pix []uint8) (n int) {
	for _, index := range pix {
		if index == 0 {
			n++
		}
	}
	return n
}

// cuttings returns small keyed images cut from the sprites, nearly all of them
// with both hidden and shown pixels.
func (s *studio) cuttings(size image.Point, count int) (cuts []*image.Paletted) {
	sheet, r := s.crowd(image.Pt(1024, 1024), 0.5), seeded()
	for len(cuts) < count {
		cut := s.blank(size)
		for range 50 {
			blit8.Draw(cut, image.Pt(-r.IntN(1024-size.X), -r.IntN(1024-size.Y)), sheet, sheet.Rect, nil)
			if n := countKey(cut.Pix); n > 0 && n < len(cut.Pix) || len(cut.Pix) == 1 {
				break
			}
		}
		cuts = append(cuts, cut)
	}
	return cuts
}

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
