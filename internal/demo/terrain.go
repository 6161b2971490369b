package demo

import (
	"image"
	"math"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/scene"
)

// The levels of the land.
const shallows, beach, meadow, highland = -0.22, 0, 0.16, 0.86

// elevation gives the land at a corner of the grid, counted from the middle of
// the view: a coast to the south-west, a hill to the north-east, and islands beyond.
func elevation(x, y int) float64 {
	fx, fy := float64(x), float64(y)
	bump := func(cx, cy, rx, ry float64) float64 { return max(1-math.Hypot((fx-cx)/rx, (fy-cy)/ry), 0) }
	rolling := noise(x+4000, y+4000, 8, 8000, 3) - 0.42
	near := 0.55*min(bump(2, -2, 13, 9.5)*3, 1) - 0.4 + 0.35*min(bump(1, -1, 10, 7)*3, 1) + 1.3*bump(5.5, -4.2, 5, 3.2) + 0.9*bump(-8, 5.3, 2.8, 2.2)
	return mix(near, 2.2*rolling, min(max(math.Hypot(fx/13, fy/10)-1, 0)*2, 1)) + 0.16*(hash(x, y, 1)-0.5)
}

// A texture is the colours of a material, two tiles by two.
type texture func(x, y int) rgb

func sand(x, y int) rgb {
	return shade(noise(x, y, 8, 32, 4)+hash(x, y, 4)*0.5-0.1, x, y, 0xceba6b, 0xefdf73, 0xefdf73, 0xf7dfb5)
}

func grass(ramp ...rgb) texture {
	return func(x, y int) rgb {
		switch {
		case hash(x, y, 6) < 0.004:
			return 0xffffff
		case hash(x, y/2, 5) < 0.05:
			return ramp[0]
		}
		return shade(1.7*noise(x, y, 8, 32, 7)-0.45, x, y, ramp[1:]...)
	}
}

func rock(x, y int) rgb {
	return shade(0.75*hash(x/2, (y+x)/5, 8)+0.25*hash(x, y, 8), x, y, 0x422808, 0x6b4d52, 0x8c715a, 0xad9663)
}

func flat(c rgb) texture { return func(int, int) rgb { return c } }

// A material is tiled by which corners of each tile it covers.
type material struct {
	level  float64
	fill   texture
	rim    rgb       // the colour of its edge, or none
	widths []float64 // how far the edge is pushed out, in each frame of animation
}

// Tiles are numbered by their corners, then their place in the texture, then their frame.
const cornerSets, tilesPerFrame = 16, 4 * cornerSets

func (p *painter) atlas(m material) *image.Paletted {
	return p.paint(cornerSets*texels, 4*len(m.widths)*texels, func(x, y int) rgb {
		corners, variant, frame := x/texels, y/texels%4, y/texels/4
		u, v := (float64(x%texels)+0.5)/texels, (float64(y%texels)+0.5)/texels
		x, y = x%texels+variant%2*texels, y%texels+variant/2*texels
		corner := func(n int) float64 { return float64(corners >> n & 1) }
		depth := mix(mix(corner(0), corner(1), u), mix(corner(2), corner(3), u), v) - 0.62 + m.widths[frame] + 0.24*noise(x, y, 4, 32, 2)
		switch {
		case depth < 0:
			return none
		case depth < 0.09 && m.rim != none:
			return m.rim
		}
		return m.fill(x, y)
	})
}

// cover returns a map of the material wherever the land is at least as high.
func (d *Demo) cover(m material) *scene.TileMap {
	if m.widths == nil {
		m.widths = []float64{0}
	}
	tiles := d.grid(d.atlas(m), func(column, row int) int {
		corners := 0
		for n := range 4 {
			if elevation(column+n%2, row+n/2) > m.level {
				corners |= 1 << n
			}
		}
		if corners == 0 {
			return scene.Empty
		}
		return corners + cornerSets*(column&1+2*(row&1))
	})
	for n := 0; n < tilesPerFrame && len(m.widths) > 1; n++ {
		var frames []int
		for frame := range m.widths {
			frames = append(frames, n+frame*tilesPerFrame)
		}
		tiles.Animate(n, Period/2/len(frames), frames...)
	}
	return tiles
}

// grid returns a keyed map of the whole world.
func (d *Demo) grid(atlas *image.Paletted, number func(column, row int) int) *scene.TileMap {
	m := scene.NewTileMap(atlas, image.Pt(tilePix, tilePix), d.world.Size())
	m.Position, m.Key = d.world.Min.Mul(tilePix), blit8.KeyOf(d.key)
	for i := range d.world.Dx() * d.world.Dy() {
		column, row := i%d.world.Dx(), i/d.world.Dx()
		m.Set(column, row, scene.Tile{Number: number(d.world.Min.X+column, d.world.Min.Y+row)})
	}
	return m
}

var waves = [16]rgb{0x397de7, 0x7bcff7, 0x397de7, 0x1861de, 0x1861de, 0x1861de, 0x1861de, 0x1861de, 0x1861de, 0x1861de, 0x1841d6, 0x1841d6, 0x1841d6, 0x1861de, 0x1861de, 0x1861de}

// fillSea lays one wrapped tile whose pixels are phases of a wave. A remap that turns
// a step at a time cycles them, as a palette would, but in any palette. The rows sway.
func (d *Demo) fillSea() {
	const side = 4 * texels
	phases := indexed(side, side, func(x, y int) uint8 {
		return uint8(float64(y)+13*noise(x, 3*y, 16, side, 9)+7*noise(x, 2*y, 4, side, 10)) % uint8(len(waves))
	})
	m := scene.NewTileMap(phases, phases.Rect.Size(), image.Pt(1, 1))
	m.Set(0, 0, scene.Tile{})
	m.WrapX, m.WrapY, m.Remap = true, true, new([256]uint8)
	l := d.Layer(sea)
	l.Add(0, m)
	l.RowScroll = make([]int, Period)
	d.each(func(tick int) {
		for phase := range waves {
			m.Remap[phase] = d.ink(waves[(phase+tick/2)%len(waves)])
		}
		for y := range l.RowScroll {
			l.RowScroll[y] = zoom * sine((y+l.Scroll.Y)&-zoom+2*tick, 3)
		}
	})
}

func (d *Demo) layTerrain(c *cast) {
	d.fillSea()
	shelf := d.cover(material{level: shallows, fill: flat(0x5ae7ff), rim: none})
	shelf.Blend = d.effects.Alpha[6]
	foam := d.cover(material{level: beach, fill: flat(0x7bcff7), rim: 0xffffff, widths: []float64{0.12, 0.2, 0.3, 0.22}})

	// A hill is one outline three times: its shadow, its cliff and its top.
	hillShadow := d.cover(material{level: highland, fill: flat(lightShadow), rim: none})
	hillShadow.Blend, hillShadow.Position = d.effects.Shadow, hillShadow.Position.Add(image.Pt(10, 6))
	top := d.cover(material{level: highland, fill: c.upland, rim: 0xc6db31})
	top.Position.Y -= cliffHeight

	for height, m := range []*scene.TileMap{
		shelf, foam,
		d.cover(material{level: beach, fill: c.sand, rim: 0xad9663}),
		d.cover(material{level: meadow, fill: c.grass, rim: 0x428a21}),
		hillShadow, d.cover(material{level: highland, fill: c.rock, rim: 0x422808}), top,
	} {
		d.Layer(terrain).Add(height, m)
	}
}

const cliffHeight = 16
