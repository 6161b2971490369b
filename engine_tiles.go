package blit8

import (
	"fmt"
	"image"
	"math"
	"math/bits"
	"slices"
)

// A tileGrid is Tiles for any size of place, with its format resolved.
type tileGrid struct {
	places             []uint8
	placeSize, columns int
	wrapX, wrapY       bool
	format             TileFormat
	atlas              *image.Paletted
	tileSize           image.Point
	remaps             []*[256]uint8
	rowScroll          []int
}

// A tileView is the part of a grid that is drawn. Its coordinates start at the
// corner of the first tile that shows, and carry on where the grid wraps.
type tileView struct {
	tileGrid
	rows          int             // of the grid
	across, count int             // tiles in a row of the atlas, and in all of it
	first         image.Point     // the grid's column and row of that first tile
	target        image.Paletted  // what is written, with its corner at (0, 0)
	size          image.Point     // in places
	area          image.Rectangle // the pixels that show
}

// draw checks and clips, and then chooses a way to draw.
func (g *tileGrid) draw(dst *image.Paletted, dp image.Point, sr image.Rectangle, o *Options) {
	if o == nil {
		o = &opaqueCopy
	}
	s := o.style()
	check("dst", dst)
	v := g.checked()
	if v.rows == 0 {
		return
	}
	x, y := tileAxis{g.tileSize.X, g.columns, g.wrapX}, tileAxis{g.tileSize.Y, v.rows, g.wrapY}
	lo, hi := x.bounds()
	if len(g.rowScroll) > 0 && product(uint(x.count), uint(x.tileSize)) > maxRowScroll {
		panic(fmt.Sprintf("blit8: a grid with a RowScroll may be at most %d pixels wide", maxRowScroll))
	} else if len(g.rowScroll) > 0 && !g.wrapX {
		lo, hi = lo-maxRowScroll, hi+maxRowScroll
	}
	dstX, srcX, width := clip(dp.X, dst.Rect.Min.X, dst.Rect.Max.X, sr.Min.X, sr.Max.X, lo, hi, o.FlipX)
	lo, hi = y.bounds()
	dstY, srcY, height := clip(dp.Y, dst.Rect.Min.Y, dst.Rect.Max.Y, sr.Min.Y, sr.Max.Y, lo, hi, o.FlipY)
	if width == 0 || height == 0 {
		return
	}
	v.first.Y, v.size.Y, v.area.Min.Y, v.area.Max.Y = y.cover(srcY, height)
	target := image.Paletted{Pix: dst.Pix[dst.PixOffset(dstX, dstY):], Stride: dst.Stride, Rect: image.Rectangle{Max: image.Pt(width, height)}}

	if !apart(&target, g.atlas) {
		atlas := image.NewPaletted(g.atlas.Rect, nil)
		Draw(atlas, atlas.Rect.Min, g.atlas, atlas.Rect, nil)
		v.atlas = atlas
	}
	if overlap(target.Pix[:(height-1)*target.Stride+width], g.places) {
		v.places = slices.Clone(g.places)
	}
	s.detach(footprintOf(&target))
	own := *o
	own.Remap, own.Blend, v.target = s.remap, s.blend, target
	if len(g.rowScroll) > 0 {
		v.drawScrolled(srcX, int(uint(srcY-sr.Min.Y)%uint(len(g.rowScroll))), &own)
		return
	}
	v.first.X, v.size.X, v.area.Min.X, v.area.Max.X = x.cover(srcX, width)
	var found findings
	v.survey(s.tier, &found)
	own = v.settled(&own, found)
	target.Rect = v.area
	v.drawOn(&target, &own, found)
}

// settled returns the options to draw with. If all places have the first remap, it moves that there.
// It copies the remaps if drawing could change one. Stored through o, a remap would escape.
func (v *tileView) settled(o *Options, found findings) Options {
	options := *o
	if found.remapAmongPixels {
		remaps := make([]*[256]uint8, len(v.remaps))
		for i, remap := range v.remaps {
			if remap != nil {
				remaps[i] = new(*remap)
			}
		}
		v.remaps = remaps
	}
	if v.format.Remap != 0 && found.bits&v.format.Remap == 0 {
		v.format.Remap = 0
		if len(v.remaps) > 0 && v.remaps[0] != nil {
			options.Remap = v.remaps[0]
		}
	}
	return options
}

// drawOn draws the view onto an image whose Rect is its area.
func (v *tileView) drawOn(dst *image.Paletted, o *Options, found findings) {
	if v.hasKernels(resolve(o.Tier), found) {
		v.drawByKernels(wholePlane(dst), o, found)
	} else {
		v.drawEach(dst, o)
	}
}

// checked returns a view of nothing. It panics if g is malformed.
func (g *tileGrid) checked() (v tileView) {
	check("Atlas", g.atlas)
	places := len(g.places) >> bits.TrailingZeros(uint(g.placeSize))
	if min(g.tileSize.X, g.tileSize.Y) < 1 {
		panic(fmt.Sprintf("blit8: TileSize %v is not positive", g.tileSize))
	}
	if g.columns < 1 || places%g.columns != 0 {
		panic(fmt.Sprintf("blit8: %d places are not whole rows of %d columns", places, g.columns))
	}
	v.tileGrid, v.rows, v.across = *g, places/g.columns, g.atlas.Rect.Dx()/g.tileSize.X
	if v.count = v.across * (g.atlas.Rect.Dy() / g.tileSize.Y); !hasArea(g.atlas) || v.count == 0 {
		panic(fmt.Sprintf("blit8: an Atlas of size %v has no whole tile of size %v", g.atlas.Rect.Size(), g.tileSize))
	}
	return v
}

// A tileAxis is the columns or the rows of a grid.
type tileAxis struct {
	tileSize, count int
	wraps           bool
}

// bounds returns the pixels that the grid spans.
func (a tileAxis) bounds() (lo, hi int) {
	if a.wraps {
		return math.MinInt, math.MaxInt
	}
	return 0, int(min(product(uint(a.count), uint(a.tileSize)), math.MaxInt))
}

// cover returns the first of the places that some pixels meet, and how many
// there are. It also returns those pixels, measured from that place's edge.
func (a tileAxis) cover(from, pixels int) (first, places, lo, hi int) {
	first, lo = from/a.tileSize, from%a.tileSize
	if lo < 0 {
		first, lo = first-1, lo+a.tileSize
	}
	return wrapAround(first, a.count), (lo+pixels-1)/a.tileSize + 1, lo, lo + pixels
}

// wrapAround returns n modulo a positive period. It seldom needs to divide.
func wrapAround(n, period int) int {
	if n >= period {
		n -= period
	}
	if uint(n) >= uint(period) {
		n = (n%period + period) % period
	}
	return n
}

// wrapped returns the column and row of the grid at one of the view's.
func (v *tileView) wrapped(column, row int) (x, y int) {
	if x = v.first.X + column; x >= v.columns {
		x %= v.columns
	}
	if y = v.first.Y + row; y >= v.rows {
		y %= v.rows
	}
	return x, y
}

// placesFrom returns the grid's places from a column and a row on.
func (v *tileView) placesFrom(x, y int) []uint8 { return v.places[(y*v.columns+x)*v.placeSize:] }

// place returns the place at a position in reading order.
func (v *tileView) place(n int) uint32 {
	switch v.placeSize {
	case 1:
		return uint32(v.places[n])
	case 2:
		return uint32(valueAt[uint16](&v.places[2*n]))
	}
	return valueAt[uint32](&v.places[4*n])
}

// tileNumber returns the position in the atlas of a place's tile, which is negative if it is empty.
func (f *TileFormat) tileNumber(place uint32) int64 { return int64(place&f.Number) - int64(f.First) }

// remapNumber returns a place's position in the remaps. The % spares a test of the shift.
func (f *TileFormat) remapNumber(place uint32) uint32 {
	return place & f.Remap >> (bits.TrailingZeros32(f.Remap) % 32)
}

// cell returns a tile's column and row in the atlas.
func (v *tileView) cell(number int) (column, row int) {
	if v.across == 1 {
		return 0, number
	}
	return int(uint(number) % uint(v.across)), int(uint(number) / uint(v.across)) // in WebAssembly, signed division is a call
}

// corner returns where a tile starts in the atlas.
func (v *tileView) corner(number int) image.Point {
	column, row := v.cell(number)
	return image.Pt(v.atlas.Rect.Min.X+column*v.tileSize.X, v.atlas.Rect.Min.Y+row*v.tileSize.Y)
}
