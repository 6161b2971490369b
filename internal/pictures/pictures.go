// Package pictures paints true-colour pictures for tests, benchmarks and the manual.
// It uses only integers, so they are the same on every architecture.
package pictures

import (
	"image"
	"image/color"
)

// A Picture is an opaque image of some kind of art.
type Picture struct {
	Name  string
	Image *image.NRGBA
}

// All returns one picture of each kind.
func All(width, height int) []Picture {
	return []Picture{
		{"Grainy", Grainy(width, height)}, {"Painted", Painted(width, height)},
		{"Pixel art", PixelArt(width, height)}, {"Gradient", Gradient(width, height)},
	}
}

type rgb struct{ r, g, b int }

func hex(c int) rgb { return rgb{c >> 16, c >> 8 & 0xff, c & 0xff} }

// one is 1 in the fixed point of fractions and places.
const one = 1024

func clamp(t int) int { return min(max(t, 0), one) }

func lerp(a, b, t int) int { return a + (b-a)*t/one }

// toward mixes in the fraction t of another colour.
func (c rgb) toward(o rgb, t int) rgb {
	t = clamp(t)
	return rgb{lerp(c.r, o.r, t), lerp(c.g, o.g, t), lerp(c.b, o.b, t)}
}

// ramp returns the colour at the fraction t of the way through some others.
func ramp(t int, stops ...int) rgb {
	t = min(clamp(t), one-1) * (len(stops) - 1)
	return hex(stops[t/one]).toward(hex(stops[t/one+1]), t%one)
}

// hash returns a fixed random fraction for a point.
func hash(x, y, seed int) int {
	h := uint32(x)*0x2545f491 ^ uint32(y)*0x9e3779b1 ^ uint32(seed)*0x68e31da5
	h = (h ^ h>>16) * 0x7feb352d
	return int((h ^ h>>15) * 0x846ca68b >> 22)
}

// clouds returns a smooth fraction, with features of the given size and several smaller ones.
func clouds(x, y, size, seed int) (sum int) {
	for octave := 1; octave <= 4; octave, size = octave+1, max(size/2, 1) {
		ease := func(v int) int { t := v % size * one / size; return t * t / one * (3*one - 2*t) / one }
		i, j, across := x/size, y/size, ease(x)
		sum += lerp(lerp(hash(i, j, seed+octave), hash(i+1, j, seed+octave), across),
			lerp(hash(i, j+1, seed+octave), hash(i+1, j+1, seed+octave), across), ease(y)) >> octave
	}
	return sum
}

func paint(width, height int, at func(x, y int) rgb) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	narrow := func(v int) uint8 { return uint8(min(max(v, 0), 0xff)) }
	for y := range height {
		for x := range width {
			c := at(x, y)
			m.SetNRGBA(x, y, color.NRGBA{narrow(c.r), narrow(c.g), narrow(c.b), 0xff})
		}
	}
	return m
}

// landscape is hills and a meadow under an evening sky. u and v are fractions of its height.
func landscape(u, v int) rgb {
	c := ramp(v*8/5, 0x2f5fae, 0x79a8d8, 0xf0d2b0, 0xf7a660)
	glare := ((u-900)*(u-900) + (v-400)*(v-400)) / 64
	c = c.toward(hex(0xfff4d0), one*96/(glare+40))
	c = c.toward(ramp(clouds(u, 3*v+24, 300, 10)*2-600, 0xfff0e4, 0xfbe0d4, 0x9890b0), (clouds(u, 3*v, 300, 10)-520)*5)
	for i, hill := range []struct{ top, height, dark, light int }{
		{330, 330, 0x7078a8, 0xb8a8c0}, {480, 260, 0x3c6070, 0x84a088}, {620, 200, 0x1c4830, 0x6c9848}, {760, 140, 0x38601c, 0xc4c858},
	} {
		if depth := v - hill.top - clouds(u, 0, 360, 20*i)*hill.height/one; depth > 0 {
			ground := ramp(clouds(u+v, 2*v, 120, 30+i)*3/2-2*depth, hill.dark, hill.light)
			c = c.toward(ground.toward(c, 200-60*i), depth*one/3)
		}
	}
	const bed = 28 // the meadow has at most one flower in each square of this size
	if i, j := u/bed, v/bed; v > 870 && hash(i, j, 1) < 400 {
		du, dv := u%bed-8-hash(i, j, 2)%12, v%bed-8-hash(i, j, 3)%12
		petals := hex([]int{0xd83030, 0xf8f0e0, 0x9858c8}[hash(i, j, 4)%3])
		c = c.toward(petals, (56-du*du-dv*dv)*40)
	}
	return c
}

// Painted returns a landscape with soft shading.
func Painted(width, height int) *image.NRGBA {
	return paint(width, height, func(x, y int) rgb { return landscape(x*one/height, y*one/height) })
}

// Grainy stands in for a photograph: the landscape in uneven light, with a sensor's noise.
func Grainy(width, height int) *image.NRGBA {
	return paint(width, height, func(x, y int) rgb {
		u, v := x*one/height, y*one/height
		c, grain := landscape(u, v).toward(hex(0x100818), clouds(u, v, 400, 50)-250), hash(x, y, 5)/80
		return rgb{c.r + grain + hash(x, y, 6)/160 - 9, c.g + grain + hash(x, y, 7)/256 - 8, c.b + grain + hash(x, y, 8)/128 - 10}
	})
}

// PixelArt returns outlined tiles of 40 materials, each in 8 dithered shades.
func PixelArt(width, height int) *image.NRGBA {
	return paint(width, height, func(x, y int) rgb {
		material := hash(x/16, y/16, 9) % 40
		if x%16 == 15 || y%16 == 15 {
			return hex(0x181420)
		}
		base := rgb{hash(material, 0, 1) / 5, hash(material, 0, 2) / 5, hash(material, 0, 3) / 6}
		shade := min(max((clouds(x%16, y%16, 8, material)*3/2-(x%16+y%16)*16+(x+y)%2*48)/128, 0), 7)
		return base.toward(hex(0x181420), 600-200*shade).toward(hex(0xfff8d8), 140*(shade-3))
	})
}

// Gradient returns a smooth sky that darkens to one side.
func Gradient(width, height int) *image.NRGBA {
	return paint(width, height, func(x, y int) rgb {
		return ramp(y*one/height, 0x102060, 0x5080c0, 0xf0b080).toward(hex(0x201030), x*200/width)
	})
}
