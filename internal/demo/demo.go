// Package demo builds the animated scene that the command and the window example show.
package demo

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/internal/art"
	"github.com/blit8/blit8/scene"
	"github.com/blit8/blit8/tables"
)

// Period is how many ticks it takes for all but the clouds to repeat.
const Period = 64

// The layers, from the back.
const (
	sea = iota
	terrain
	reach
	figures
	light
	clouds
	worldMap
)

// LayerNames names the layers, in order.
var LayerNames = []string{sea: "sea", terrain: "terrain", reach: "range", figures: "units", light: "light", clouds: "clouds", worldMap: "map"}

// A Demo is a moment in a tactics game. Its picture depends only on its
// palette, art, size, tick and camera.
type Demo struct {
	*scene.Scene
	painter
	effects  *tables.Effects
	size     image.Point
	world    image.Rectangle // in tiles, with (0, 0) in the middle
	animated []func(tick int)
}

// New builds the scene for a view of the given size, with room to scroll. If set
// is not nil, it supplies the textures and sprites, and p must be its palette.
func New(size image.Point, p color.Palette, set *art.Set) (*Demo, error) {
	builder, err := tables.NewBuilder(p)
	if err != nil {
		return nil, err
	}
	half := size.Div(2 * tilePix).Add(image.Pt(24, 24))
	d := &Demo{effects: builder.Effects(16), size: size, world: image.Rectangle{half.Mul(-1), half}}
	d.Scene = scene.New(len(LayerNames), d.world.Dy()+2)

	// The key matters only in sprites, so the tables need not avoid it.
	switch {
	case set != nil:
		d.key = set.Key
	case len(p) < 256:
		d.key = 255
	default:
		d.key = uint8(p.Index(tables.DefaultPalette()[tables.DefaultKey]))
	}
	d.matcher, d.inks = blit8.NewMatcher(p, d.key), map[rgb]uint8{none: d.key}
	d.Background = d.ink(0)

	c := d.ownCast()
	if set != nil {
		c = borrowedCast(set)
	}
	d.layTerrain(c)
	d.spinChart(d.chart())
	d.plant(c)
	d.muster(c, builder.Recolor(func(c color.RGBA) color.RGBA {
		if int(c.B) > int(c.R)+120 {
			c.R, c.G, c.B = c.B, c.G/2, c.R
		}
		return c
	}))
	d.gatherClouds()
	d.Show(0, image.Point{})
	return d, nil
}

// Show sets the scene for a tick, which must not be negative, with the camera
// moved from the middle of the world.
func (d *Demo) Show(tick int, camera image.Point) {
	d.Time = tick
	for layer := range clouds {
		d.Layer(layer).Scroll = camera.Sub(d.size.Div(2))
	}
	// Clouds are nearer, so they pass faster.
	d.Layer(clouds).Scroll = camera.Mul(3).Div(2).Sub(d.size.Div(2))
	for _, animate := range d.animated {
		animate(tick)
	}
}

func (d *Demo) each(animate func(tick int)) { d.animated = append(d.animated, animate) }

// quarterSine is a quarter of a Period of a sine, in 4096ths.
var quarterSine = [Period/4 + 1]int{0, 401, 799, 1189, 1567, 1931, 2276, 2598, 2896, 3166, 3406, 3612, 3784, 3920, 4017, 4076, 4096}

// sine goes round once a Period. Unlike math.Sin, it is the same on every machine.
func sine(tick, amplitude int) int {
	within := tick & (Period/2 - 1)
	value := (quarterSine[min(within, Period/2-within)]*amplitude + 2048) / 4096
	if tick&(Period/2) != 0 {
		return -value
	}
	return value
}

func (d *Demo) sprite(m *image.Paletted, blend *blit8.Blend) *scene.Sprite {
	return &scene.Sprite{Image: m, Options: blit8.Options{Key: blit8.KeyOf(d.key), Blend: blend}}
}

// centre puts the middle of a sprite on a point, in whole fat pixels.
func centre(s *scene.Sprite, on image.Point) {
	s.Position = on.Sub(s.Image.Rect.Size().Div(2)).Div(zoom).Mul(zoom)
}

// ground returns the lowest and highest corner of a square.
func ground(square image.Point) (lowest, highest float64) {
	x, y := square.X, square.Y
	corners := []float64{elevation(x, y), elevation(x+1, y), elevation(x, y+1), elevation(x+1, y+1)}
	return slices.Min(corners), slices.Max(corners)
}

// feet returns where something stands on a square.
func feet(square image.Point) image.Point {
	p := square.Mul(tilePix).Add(image.Pt(tilePix/2, tilePix-6))
	if lowest, _ := ground(square); lowest > highland {
		p.Y -= cliffHeight
	}
	return p
}

// A figure is a sprite that stands on the ground, and its shadow.
type figure struct{ body, shadow *scene.Sprite }

func (d *Demo) newFigure(m, shadow *image.Paletted, at image.Point) figure {
	f := figure{d.sprite(m, nil), d.sprite(shadow, d.effects.Shadow)}
	d.Layer(figures).Add(0, f.shadow)
	d.stand(f, at)
	return f
}

// stand gives a figure the height of its row, so that nearer ones cover farther ones.
func (d *Demo) stand(f figure, at image.Point) {
	centre(f.body, at.Sub(image.Pt(0, f.body.Image.Rect.Dy()/2-zoom)))
	centre(f.shadow, at.Add(image.Pt(2*zoom, 0)))
	d.Layer(figures).Add(1+(at.Y-d.world.Min.Y*tilePix)/tilePix, f.body)
}

var buildings = map[image.Point]int{{4, -4}: 0, {5, -5}: 1, {6, -4}: 0, {-4, -5}: 2, {-2, -6}: 2, {-5, -3}: 2, {7, 2}: 2}

// plant puts up the buildings, and woods around the battlefield.
func (d *Demo) plant(c *cast) {
	shadow := d.shadow(20, 7)
	for i := range d.world.Dx() * (d.world.Dy() - 1) {
		square := d.world.Min.Add(image.Pt(i%d.world.Dx(), 1+i/d.world.Dx()))
		lowest, highest := ground(square)
		chance := noise(square.X+4000, square.Y+4000, 4, 8000, 11) * min(math.Hypot(float64(square.X)/6, float64(square.Y)/4.5)-0.85, 1) * 2.6
		if n, ok := buildings[square]; ok {
			d.newFigure(c.buildings[n], shadow, feet(square))
		} else if luck := hash(square.X, square.Y, 12); lowest > meadow && highest < highland && luck < chance {
			sway := image.Pt(int(hash(square.X, square.Y, 13)*12)-6, 0)
			d.newFigure(c.trees[int(luck*999)%len(c.trees)], shadow, feet(square).Add(sway))
		}
	}
}

func (d *Demo) muster(c *cast, enemyColours *[256]uint8) {
	shadow, hero, mage := d.shadow(14, 5), image.Pt(-2, 0), image.Pt(0, 3)
	for i, unit := range []struct {
		square       image.Point
		kind         int
		enemy, spent bool
	}{
		{hero, 0, false, false}, {mage, 1, false, false}, {image.Pt(-4, 1), 2, false, false},
		{image.Pt(0, -3), 0, false, true}, {image.Pt(-2, -3), 2, false, true},
		{image.Pt(1, -2), 0, true, false}, {image.Pt(3, 1), 0, true, false}, {image.Pt(4, 2), 2, true, false},
		{image.Pt(5, 0), 1, true, false}, {image.Pt(3, -1), 2, true, false},
	} {
		home := feet(unit.square)
		f := d.newFigure(c.units[(unit.kind+3*i)%len(c.units)], shadow, home)
		if f.body.FlipX = unit.enemy; unit.enemy {
			f.body.Remap = enemyColours
		}
		if unit.spent {
			f.body.Remap = d.effects.Gray
			continue
		}
		d.each(func(tick int) {
			at := home
			if unit.square == hero { // paces about his range
				at = at.Add(image.Pt(sine(tick, tilePix), (sine(tick+Period/4, tilePix)-tilePix)/2))
				f.body.FlipX = sine(tick+Period/4, tilePix) < 0
			}
			d.stand(f, at)
			f.body.Position.Y -= zoom * ((tick + 3*i) / 8 % 2)
		})
	}

	squares := d.grid(d.marker(), func(column, row int) int {
		lowest, _ := ground(image.Pt(column, row))
		if away := image.Pt(column, row).Sub(hero); max(away.X, -away.X)+max(away.Y, -away.Y) > 2 || lowest < beach {
			return scene.Empty
		}
		return 0
	})
	d.Layer(reach).Add(0, squares)
	d.each(func(tick int) { squares.Blend = d.effects.Alpha[8+sine(2*tick, 1)] })
	d.castSpell(feet(mage).Add(image.Pt(12, -28)), feet(image.Pt(3, 1)).Add(image.Pt(12, 0)))
}

// castSpell adds a light at the staff, a stream of sparks, and a fire at the target.
func (d *Demo) castSpell(staff, target image.Point) {
	shine := func(g glow) *scene.Sprite {
		s := d.sprite(g.image, d.effects.Additive)
		s.Alpha, s.Levels = g.alpha, d.effects.Soft
		d.Layer(light).Add(0, s)
		return s
	}
	fire := []rgb{0xe71c00, 0xe71c00, 0xe73c08, 0xef5d52}
	flames, spark := []glow{d.glow(76, fire...), d.glow(82, fire...), d.glow(88, fire...)}, d.glow(9, 0xe73c08, 0xf79ea5)
	blaze := shine(flames[0])
	centre(shine(d.glow(34, 0xc6309c, 0xd65994, 0xffffff)), staff)
	d.each(func(tick int) {
		flame := flames[1+sine(4*tick, 1)]
		blaze.Image, blaze.Alpha = flame.image, flame.alpha
		centre(blaze, target)
	})
	const sparks = 8
	for i := range sparks {
		flying, circling, phase := shine(spark), shine(spark), i*Period/sparks
		d.each(func(tick int) {
			flown := (phase + 2*tick) % Period
			centre(flying, staff.Add(target.Sub(staff).Mul(flown).Div(Period)).Sub(image.Pt(0, sine(flown/2, 30))))
			centre(circling, target.Add(image.Pt(sine(tick+phase, 46), sine(tick+phase+Period/4, 24))))
		})
	}
}

// gatherClouds spreads a few kinds of cloud over the sky. They are packed,
// since much of a cloud's rectangle is empty.
func (d *Demo) gatherClouds() {
	var kinds [3][2]*blit8.Packed
	for i := range kinds {
		cloud, shadow := d.cloud(i)
		kinds[i] = [2]*blit8.Packed{blit8.Pack(cloud, d.key), blit8.Pack(shadow, d.key)}
	}
	const across, down = 600, 330
	sky := d.world.Size().Mul(tilePix)
	for row := -sky.Y / 2 / down; row <= sky.Y/2/down; row++ {
		for column := -sky.X / 2 / across; column <= sky.X/2/across; column++ {
			kind, home := kinds[int(hash(column, row, 14)*3)], image.Pt(column*across+row*390-350, row*down-215)
			cloud := &scene.Sprite{Packed: kind[0], Options: blit8.Options{Blend: d.effects.Alpha[12]}}
			shadow := &scene.Sprite{Packed: kind[1], Options: blit8.Options{Blend: d.effects.Shadow}}
			d.Layer(clouds).Add(0, shadow)
			d.Layer(clouds).Add(1, cloud)
			d.each(func(tick int) {
				cloud.Position = image.Pt((home.X+tick%sky.X+5*sky.X/2)%sky.X-sky.X/2, home.Y)
				shadow.Position = cloud.Position.Add(image.Pt(30, 70))
			})
		}
	}
}
