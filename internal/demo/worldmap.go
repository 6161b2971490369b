package demo

import (
	"image"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/scene"
)

// chart returns a round picture of the sea and the land about the middle of the
// world, with its centre at (0, 0). Those layers must be the only ones with items yet.
func (d *Demo) chart() *image.Paletted {
	const radius, reach = 80, 22 * tilePix
	world := image.NewPaletted(image.Rect(-reach, -reach, reach, reach), nil)
	for _, animate := range d.animated {
		animate(0)
	}
	new(scene.Renderer).Draw(world, d.Scene)
	chart := image.NewPaletted(image.Rect(-radius, -radius, radius, radius), nil)
	blit8.Stretch(chart, chart.Rect, world, world.Rect, nil)

	rim := indexed(radius, radius, func(x, y int) uint8 {
		x, y = 2*x+1-radius, 2*y+1-radius
		within := func(r int) bool { return x*x+y*y < r*r }
		switch {
		case !within(radius):
			return d.key
		case y < 0 && 3*max(x, -x) < 2*(y+radius) && y < 22-radius: // the arrow to the north
			return d.ink(0xe73c08)
		case within(radius - 9):
			return chart.ColorIndexAt(x, y)
		case within(radius-2) && !within(radius-7):
			return d.ink(0xefdf73)
		}
		return d.ink(0x422808)
	})
	rim.Rect = chart.Rect
	return rim
}

// spinChart shows the chart in the bottom right corner, turning like a plate on a
// table. Each row has its own matrix, so that the far side is smaller.
func (d *Demo) spinChart(chart *image.Paletted) {
	const one, eye = 1 << 16, 200 // eye is how far above the centre the horizon is
	plate := d.sprite(chart, nil)
	plate.Position = chart.Rect.Min
	l, centre := d.Layer(worldMap), d.size.Sub(image.Pt(92, 78))
	l.Add(0, plate)
	l.Affine = make([][6]float64, d.size.Y)
	d.each(func(tick int) {
		sin, cos := sine(tick, one), sine(tick+Period/4, one)
		for y := max(centre.Y-eye/2, 0); y < d.size.Y; y++ {
			// A pixel of this row spans eye/depth of the chart's, and the row lies ahead of its centre.
			depth := eye + y - centre.Y
			ahead := (y - centre.Y) * 3 * eye / (2 * depth)
			du, dv := cos*eye/depth, sin*eye/depth
			fixed := func(n int) float64 { return float64(n) / one }
			l.Affine[y] = [6]float64{fixed(du), 0, fixed(-sin * ahead), fixed(dv), 0, fixed(cos * ahead)}
		}
	})
	l.RowScroll = []int{-centre.X} // which measures x from the centre
}
