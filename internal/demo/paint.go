package demo

import (
	"image"
	"image/color"
	"math"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
)

// The art is painted in fat pixels, as a 16-bit console would show it.
const (
	zoom    = 2
	texels  = 16 // fat pixels along a tile's side
	tilePix = zoom * texels
)

// An rgb is a colour as 0xRRGGBB, or none.
type rgb int32

const none rgb = -1

func (c rgb) opaque() color.RGBA { return color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 0xff} }

func rgbOf(c color.Color) rgb {
	r, g, b, _ := c.RGBA()
	return rgb(r>>8<<16 | g>>8<<8 | b>>8)
}

// A painter makes images in a palette.
type painter struct {
	matcher *blit8.Matcher
	key     uint8
	inks    map[rgb]uint8
}

func (p *painter) ink(c rgb) uint8 {
	index, ok := p.inks[c]
	if !ok {
		var found [1]uint8
		p.matcher.Match(found[:], []uint8{uint8(c >> 16), uint8(c >> 8), uint8(c), 0xff}, kernels.Generic)
		index, p.inks[c] = found[0], found[0]
	}
	return index
}

// indexed returns an image of the given size in fat pixels.
func indexed(width, height int, index func(x, y int) uint8) *image.Paletted {
	small, large := image.NewPaletted(image.Rect(0, 0, width, height), nil), image.NewPaletted(image.Rect(0, 0, zoom*width, zoom*height), nil)
	for i := range small.Pix {
		small.Pix[i] = index(i%width, i/width)
	}
	blit8.Stretch(large, large.Rect, small, small.Rect, nil)
	return large
}

func (p *painter) paint(width, height int, colour func(x, y int) rgb) *image.Paletted {
	return indexed(width, height, func(x, y int) uint8 { return p.ink(colour(x, y)) })
}

// disc paints by the distance from the centre, which is 1 at the edges.
func (p *painter) disc(width, height int, colour func(distance float64, x, y int) rgb) *image.Paletted {
	return p.paint(width, height, func(x, y int) rgb {
		return colour(math.Hypot(float64(2*x+1)/float64(width)-1, float64(2*y+1)/float64(height)-1), x, y)
	})
}

// shade picks from a ramp by a level from 0 to 1, with an ordered dither between steps.
func shade(level float64, x, y int, ramp ...rgb) rgb {
	threshold := [4]float64{0.125, 0.625, 0.875, 0.375}[y&1*2+x&1]
	return ramp[min(max(int(level*float64(len(ramp)-1)+threshold), 0), len(ramp)-1)]
}

// hash returns a fixed random number in [0, 1) for a point.
func hash(x, y, seed int) float64 {
	h := uint32(x)*0x9e3779b1 + uint32(y)*0x85ebca77 + uint32(seed)*0xc2b2ae3d
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>13) * 0x297a2d39
	return float64(h>>8) / (1 << 24)
}

// noise is smooth, in [0, 1), with features of about the given size, and
// repeats after period, a multiple of that size.
func noise(x, y, size, period, seed int) float64 {
	corner := func(dx, dy int) float64 { return hash((x/size+dx)%(period/size), (y/size+dy)%(period/size), seed) }
	ease := func(v int) float64 { t := (float64(v%size) + 0.5) / float64(size); return t * t * (3 - 2*t) }
	return mix(mix(corner(0, 0), corner(1, 0), ease(x)), mix(corner(0, 1), corner(1, 1), ease(x)), ease(y))
}

func mix(a, b, t float64) float64 { return a + (b-a)*t }
