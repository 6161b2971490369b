package scene

import (
	"fmt"
	"image"
	"math/bits"

	"github.com/blit8/blit8"
)

// Empty is the Number of a place that has no tile.
const Empty = -1

// A Tile is what one place of a [TileMap] shows.
type Tile struct {
	// Number counts the atlas's tiles from 0, in reading order, or is Empty.
	Number int
	// FlipX and FlipY mirror the tile.
	FlipX, FlipY bool
	// Remap, if not nil, stands in for the map's. Its entries may change between frames.
	Remap *[256]uint8
	// Diagonal swaps a square tile's rows and columns, before the flips. With one
	// of those it turns the tile by a quarter.
	Diagonal bool
}

// A TileMap is a grid of tiles from one atlas. Drawing it costs only what is
// visible, and it takes four bytes a place. The zero TileMap draws nothing.
type TileMap struct {
	// Position is where the top left corner of the grid goes.
	Position image.Point
	// WrapX and WrapY repeat the grid without end.
	WrapX, WrapY bool
	// Hidden switches the map off, and keeps its place in the order.
	Hidden bool
	// Key, Remap and Blend apply to every tile, as in [blit8.Options].
	Key   blit8.Key
	Remap *[256]uint8
	Blend *blit8.Blend

	*grid // a pointer, so that copies of the map share all of it
}

// A grid is what the methods of a TileMap change.
type grid struct {
	atlas          *image.Paletted
	tileSize, size image.Point
	tileCount      int     // in the atlas
	places         []place // in reading order
	empties        int     // how many of them are empty
	numberBits     uint    // how many bits of a place hold its tile's number
	remaps         *remapTable

	animations  []animation
	animationOf []uint32 // by the number in a place: a position in animations plus one, or 0
}

// A place is a Tile in 32 bits. From the low bits up, it has the tile's number
// plus one, in as few bits as the atlas allows; the number of its remap, in all
// the bits up to the flips; and the flips, where the Tiled editor puts them.
type place uint32

const (
	flipX        place = 1 << 31
	flipY        place = 1 << 30
	flipDiagonal place = 1 << 29
	allFlips           = flipX | flipY | flipDiagonal
)

const (
	maxTiles  = 1<<18 - 1
	maxPlaces = 1 << 28
)

func (g *grid) numberMask() place { return 1<<(g.numberBits&31) - 1 }

// number returns the number of a place's tile, or Empty.
func (m *TileMap) number(p place) int { return int(p&m.numberMask()) - 1 }

func (m *TileMap) remapNumber(p place) uint32 {
	return uint32(p&^allFlips) >> (m.numberBits & 31)
}

// NewTileMap returns an empty map of size.X columns and size.Y rows. The atlas
// is cut into whole tiles of tileSize, and is not copied. One from [blit8.CutTiles]
// draws fastest.
//
// It panics if the atlas has no whole tile or more than 262,143, or if the map
// has no place or more than 2²⁸.
func NewTileMap(atlas *image.Paletted, tileSize, size image.Point) *TileMap {
	if atlas == nil {
		panic("scene: the atlas is nil")
	}
	view := blit8.View(atlas, atlas.Rect)
	across, down := view.Rect.Dx()/max(tileSize.X, 1), view.Rect.Dy()/max(tileSize.Y, 1)
	if min(tileSize.X, tileSize.Y, across, down) < 1 || across > maxTiles/down {
		panic(fmt.Sprintf("scene: an atlas of size %v must hold 1 to %d tiles of size %v", view.Rect.Size(), maxTiles, tileSize))
	}
	if min(size.X, size.Y) < 1 || size.X > maxPlaces/size.Y || size.X > maxCoordinate/tileSize.X || size.Y > maxCoordinate/tileSize.Y {
		panic(fmt.Sprintf("scene: a tile map of size %v must have 1 to %d places, within %d pixels", size, maxPlaces, maxCoordinate))
	}
	count := across * down
	numberBits := uint(bits.Len(uint(count)))
	// What is left over after the whole tiles is never drawn, and so may be a destination.
	view.Rect.Max = view.Rect.Min.Add(image.Pt(across*tileSize.X, down*tileSize.Y))
	return &TileMap{grid: &grid{
		atlas: &view, tileSize: tileSize, size: size, tileCount: count,
		places: make([]place, size.X*size.Y), empties: size.X * size.Y,
		numberBits: numberBits, remaps: newRemapTable(int(flipDiagonal>>numberBits) - 1),
	}}
}

// Size returns the number of columns and rows.
func (m *TileMap) Size() image.Point {
	if m.grid == nil {
		return image.Point{}
	}
	return m.size
}

func (m *TileMap) place(column, row int) *place {
	checkRange("column", column, m.Size().X)
	checkRange("row", row, m.size.Y)
	return &m.places[row*m.size.X+column]
}

// At returns the tile at a place.
func (m *TileMap) At(column, row int) Tile { return m.tile(*m.place(column, row)) }

func (m *TileMap) tile(p place) Tile {
	return Tile{Number: m.number(p), FlipX: p&flipX != 0, FlipY: p&flipY != 0, Diagonal: p&flipDiagonal != 0, Remap: m.remaps.byNumber[m.remapNumber(p)]}
}

// Set puts a tile at a place, in constant time.
//
// The map tells remaps apart by their addresses, and lets go of one when no tile
// has it. Set panics if too many would be in use at once. With an atlas of up to
// 131,071 tiles the limit is at least 4095, and it doubles each time that the
// atlas halves. With a larger atlas it is 2047.
func (m *TileMap) Set(column, row int, t Tile) {
	at := m.place(column, row)
	if t.Number != Empty {
		checkRange("tile", t.Number, m.tileCount)
	}
	if t.Diagonal && m.tileSize.X != m.tileSize.Y {
		panic(fmt.Sprintf("scene: a tile of size %v is not square, so it cannot be Diagonal", m.tileSize))
	}
	remap := m.remaps.replace(m.remapNumber(*at), t.Remap)
	if m.number(*at) == Empty {
		m.empties--
	}
	if t.Number == Empty {
		m.empties++
	}
	*at = place(t.Number+1) | place(remap)<<m.numberBits
	if t.FlipX {
		*at |= flipX
	}
	if t.FlipY {
		*at |= flipY
	}
	if t.Diagonal {
		*at |= flipDiagonal
	}
}

// floorDiv divides by a positive number, rounding down, and also returns what is left.
func floorDiv(n, by int) (quotient, rest int) {
	if quotient, rest = n/by, n%by; rest < 0 {
		return quotient - 1, rest + by
	}
	return quotient, rest
}
