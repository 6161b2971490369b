package demo

import (
	"image"
	"math"
	"strings"
)

var legend = map[byte]rgb{
	'.': none, '#': 0x082042, 'w': 0xffffff, 's': 0xbdd7f7, 'S': 0x73aaad, 'f': 0xf7bead, 'F': 0xce9263,
	'b': 0x397de7, 'B': 0x1841d6, 'y': 0xefdf73, 'o': 0x8c515a, 'g': 0x4aaa6b, 'G': 0x296542, 'r': 0xce5952, 'R': 0x8c304a,
}

// The units wear blue, which a remap turns into the other side's red.
var units = []string{`
	.w....bbB.......
	#w#..#bBB#......
	#w#.#ssssS#.....
	#w##swsssSS#....
	#w##ss###S##....
	#w##s#f#f#S#....
	#w##s#fff#S####.
	yyy##SS#SS##yyy#
	#o#sbbbbbB#ybwby
	#f#sbbyybB#ywwwy
	.#.#bbbbBB#ybwby
	...#oooyoo#.ybB#
	...#bbB#BB#.#y#.
	...#sS#.#S#..#..
	..#ssS#.#SS#....
	..#####.####....`, `
	.......##....yy.
	......#bB#..ywwy
	.....#bbB#..ywwy
	.....#bbBB#..yy.
	....#bbbbB#..o#.
	..##yyyyyyy##o#.
	.#bbbbbbbBBB#o#.
	..###f#f#F###o#.
	....#fffFF#.#o#.
	...#bwwwwsB##f#.
	..#bbbwwsBBBBf#.
	..#fbbbwbBB##o#.
	...#bbbybBB#.o#.
	...#bbbybBB#.o#.
	..#bbbbybBBB#o#.
	..###########...`, `
	................
	.....####r......
	....#bbbBrr.o...
	...#bbbbBB#.wo..
	..#bbbbBBBB#w.o.
	...#of#f#o#.w.o.
	...#offfFo#.w..o
	....#fFF##..w..o
	...#bbbbBBffyyys
	..#fbbobBB##w..o
	..#fbbboBB#.w..o
	...#oooyoo#.w.o.
	...#bbB#BB#.w.o.
	...#oo#.#o#.wo..
	..#ooo#.#oo#o...
	..#####.####....`,
}

const house = `
	................###.....
	....############SsS##...
	...#rrrrrrrrrrrrSsSrR#..
	..#rrRrrrRrrrRrrrrRrRR#.
	..#rrrrrrrrrrrrrrrrrRR#.
	.#rRrrrRrrrRrrrRrrrRrRR#
	.#rrrrrrrrrrrrrrrrrrrRR#
	#rrrRrrrRrrrRrrrRrrrRRRR
	#RRRRRRRRRRRRRRRRRRRRRRR
	.#######################
	..#FFFFFFFFFFFFFFFFFFF#.
	..#fffffffoooofffffffF#.
	..#f###fffo##offf###fF#.
	..#f#y#fffo##offf#y#fF#.
	..#f###fffo##offf###fF#.
	..#fffffffo##offfffffF#.
	..#SSSSSSSo##oSSSSSSSS#.
	..#####################.`

func (p *painter) figure(drawing string) *image.Paletted {
	rows := strings.Fields(drawing)
	return p.paint(len(rows[0]), len(rows), func(x, y int) rgb { return legend[rows[y][x]] })
}

// tower is a round keep with battlements, lit from the left.
func (p *painter) tower(height int) *image.Paletted {
	const width = 18
	return p.paint(width, height, func(x, y int) rgb {
		switch crown := y < 7; {
		case y < 3 && x%5 > 2, !crown && (x == 0 || x == width-1):
			return none
		case y == 0, y == 6, y == height-1, x == 0, x == width-1, !crown && (x == 1 || x == width-2):
			return legend['#']
		case x/2 == 4 && y > 10 && y < 15:
			return legend['y']
		case x > 6 && x < 11 && y > height-8:
			return legend['R']
		case !crown && (y%4 == 2 || (x+y/2%4/2*3)%6 == 0):
			return shade(float64(x)/width, x, y, 0x73aaad, 0x526994, 0x314d8c)
		}
		return shade(float64(x)/width, x, y, 0xffffff, 0xbdd7f7, 0x9cb2ef, 0x526994)
	})
}

func (p *painter) tree(seed int) *image.Paletted {
	const width, height = 20, 26
	// leaves is positive within the crown, and highest in the middle of each clump.
	leaves := func(x, y int) (depth float64) {
		depth = -1
		for i, clump := range [][3]float64{{10, 7, 6}, {6, 13, 5.3}, {14, 13, 5.3}, {10, 15, 5}} {
			depth = max(depth, 1-math.Hypot(float64(x)+0.5-clump[0], float64(y)-clump[1])/(clump[2]-hash(i, 0, seed)))
		}
		return depth + 0.16*(hash(x/2, y/2, seed)-0.5)
	}
	return p.paint(width, height, func(x, y int) rgb {
		switch depth := leaves(x, y); {
		case depth > 0.1:
			light := 0.95 - float64(x+y)/42 + 0.8*(depth-leaves(x-1, y-1))
			return shade(light, x, y, 0x004110, 0x216518, 0x428a21, 0x63ae29, 0xa5d731)
		case depth > -0.08:
			return 0x002008
		case y > 16 && x >= 8 && x < 12:
			return [...]rgb{0x422808, 0x845110, 0x634d10, 0x422808}[x-8]
		}
		return none
	})
}

// puff is positive within a cloud of 100×44 fat pixels.
func puff(x, y, seed int) float64 {
	depth := -1.0
	for i := range 9 {
		cx, radius := 14+9*float64(i), 8+9*math.Sin(float64(i)*math.Pi/8)*(0.5+hash(i, 1, seed)/2)
		depth = max(depth, (radius-math.Hypot(float64(x)-cx, 1.25*(float64(y)-30+radius*hash(i, 2, seed))))/12)
	}
	return depth
}

func (p *painter) cloud(seed int) (cloud, shadow *image.Paletted) {
	within := func(colour func(x, y int) rgb) *image.Paletted {
		return p.paint(100, 44, func(x, y int) rgb {
			if puff(x, y, seed) < 0 {
				return none
			}
			return colour(x, y)
		})
	}
	return within(func(x, y int) rgb { return shade(0.2+1.6*puff(x+1, y+5, seed), x, y, 0x9cb2ef, 0xdedbf7, 0xffffff) }),
		within(func(int, int) rgb { return lightShadow })
}

// What shadows take from the colours under them.
const lightShadow, deepShadow rgb = 0x212408, 0x424910

func (p *painter) shadow(width, height int) *image.Paletted {
	return p.disc(width, height, func(distance float64, _, _ int) rgb {
		if distance > 1 {
			return none
		}
		return deepShadow
	})
}

// A glow is light to add, which is brightest in the middle and fades out at the edge.
type glow struct {
	image *image.Paletted
	alpha *image.Alpha
}

func (p *painter) glow(size int, ramp ...rgb) glow {
	strength := func(x, y int) int { // from 0 to 255
		x, y = 2*x+1-size, 2*y+1-size
		inside := max(size*size-x*x-y*y, 0) * 255 / (size * size)
		return inside * inside / 255
	}
	plane := indexed(size, size, func(x, y int) uint8 {
		// A little dither hides the steps of a coarse palette.
		return uint8(min(strength(x, y)*[4]int{10, 14, 16, 12}[y&1*2+x&1]/10, 255))
	})
	return glow{
		p.paint(size, size, func(x, y int) rgb { return ramp[strength(x, y)*strength(x, y)*len(ramp)>>16] }),
		&image.Alpha{Pix: plane.Pix, Stride: plane.Stride, Rect: plane.Rect},
	}
}

// marker is one square of a unit's range.
func (p *painter) marker() *image.Paletted {
	return p.paint(texels, texels, func(x, y int) rgb {
		return [...]rgb{none, 0xffffff, 0x1841ff}[min(x, y, 2*(texels-x)-1, 2*(texels-y)-1, 2)]
	})
}
