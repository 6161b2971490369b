package demo

import (
	"cmp"
	"image"
	"slices"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/internal/art"
)

// A cast is the textures and sprites that fill the scene's roles.
type cast struct {
	sand, grass, upland, rock texture
	units, trees, buildings   []*image.Paletted
}

func (p *painter) ownCast() *cast {
	c := &cast{
		sand: sand, rock: rock,
		grass: grass(0x428a21, 0x42aa29, 0x63ae29), upland: grass(0x63ae29, 0x63cf31, 0x84d331),
		trees:     []*image.Paletted{p.tree(1), p.tree(2), p.tree(3)},
		buildings: []*image.Paletted{p.tower(28), p.tower(38), p.figure(house)},
	}
	for _, drawing := range units {
		c.units = append(c.units, p.figure(drawing))
	}
	return c
}

// borrowedCast gives each material the tile that is nearest to it in colour, and
// each role some sprites, scaled down to fit it.
func borrowedCast(set *art.Set) *cast {
	like := func(want rgb) texture {
		tile := slices.MinFunc(set.Tiles, func(a, b *image.Paletted) int { return cmp.Compare(unlikeness(a, want), unlikeness(b, want)) })
		return func(x, y int) rgb { return rgbOf(tile.At(zoom*x%tile.Rect.Dx(), zoom*y%tile.Rect.Dy())) }
	}
	upright := slices.DeleteFunc(slices.Clone(set.Sprites), func(m *image.Paletted) bool { return m.Rect.Dx() > m.Rect.Dy() })
	if len(upright) == 0 {
		upright = set.Sprites
	}
	pick := func(count, seed, tallest int) (picked []*image.Paletted) {
		for i := range count {
			m := upright[int(hash(i, 0, seed)*float64(len(upright)))]
			size := m.Rect.Size().Mul(tallest).Div(max(m.Rect.Dx(), m.Rect.Dy(), tallest))
			fitted := image.NewPaletted(image.Rect(0, 0, max(size.X, 1), max(size.Y, 1)), nil)
			blit8.Stretch(fitted, fitted.Rect, m, m.Rect, nil)
			picked = append(picked, fitted)
		}
		return picked
	}
	return &cast{
		sand: like(0xc0a070), grass: like(0x306020), upland: like(0x808080), rock: like(0x503018),
		units: pick(12, 1, 56), trees: pick(3, 2, 44), buildings: pick(3, 3, 90),
	}
}

// unlikeness is the mean squared distance of a tile's pixels from a colour.
func unlikeness(tile *image.Paletted, want rgb) (total float64) {
	w := want.opaque()
	square := func(a, b uint8) float64 { return (float64(a) - float64(b)) * (float64(a) - float64(b)) }
	for _, index := range tile.Pix {
		c := rgbOf(tile.Palette[index]).opaque()
		total += square(c.R, w.R) + square(c.G, w.G) + square(c.B, w.B)
	}
	return total / float64(len(tile.Pix))
}
