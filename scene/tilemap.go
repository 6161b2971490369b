package scene

import (
	"fmt"
	"image"
	"slices"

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

	atlas          *image.Paletted
	tileSize, size image.Point
	kinds          []kind // by number
	places         []place
	remaps         []*[256]uint8 // those that tiles have used, after a nil
}

// A kind is one tile of the atlas.
type kind struct {
	corner image.Point
	frames []image.Point // if it is animated, the corners that it shows in turn
	ticks  int           // and for how long each
}

// A place is a Tile: from the low bits up, its number plus one, its flips, and
// the position of its remap.
type place uint32

const (
	maxKinds     = 1<<18 - 1
	flipX, flipY = 1 << 18, 1 << 19
	remapShift   = 20
	maxRemaps    = 1<<(32-remapShift) - 1
	maxPlaces    = 1 << 28
)

// NewTileMap returns an empty map of size.X columns and size.Y rows. The atlas
// is cut into whole tiles of tileSize, and is not copied.
//
// It panics if the atlas has no whole tile or more than 262,143, or if the map
// has no place or more than 2²⁸.
func NewTileMap(atlas *image.Paletted, tileSize, size image.Point) *TileMap {
	if atlas == nil {
		panic("scene: the atlas is nil")
	}
	view := blit8.View(atlas, atlas.Rect)
	across, down := view.Rect.Dx()/max(tileSize.X, 1), view.Rect.Dy()/max(tileSize.Y, 1)
	if min(tileSize.X, tileSize.Y, across, down) < 1 || across > maxKinds/down {
		panic(fmt.Sprintf("scene: an atlas of size %v must hold 1 to %d tiles of size %v", view.Rect.Size(), maxKinds, tileSize))
	}
	if min(size.X, size.Y) < 1 || size.X > maxPlaces/size.Y || size.X > farthest/tileSize.X || size.Y > farthest/tileSize.Y {
		panic(fmt.Sprintf("scene: a tile map of size %v must have 1 to %d places, within %d pixels", size, maxPlaces, farthest))
	}
	m := &TileMap{
		atlas: &view, tileSize: tileSize, size: size,
		kinds: make([]kind, across*down), places: make([]place, size.X*size.Y), remaps: []*[256]uint8{nil},
	}
	for n := range m.kinds {
		m.kinds[n].corner = view.Rect.Min.Add(image.Pt(n%across*tileSize.X, n/across*tileSize.Y))
	}
	return m
}

// Size returns the number of columns and rows.
func (m *TileMap) Size() image.Point { return m.size }

func (m *TileMap) place(column, row int) *place {
	checkRange("column", column, m.size.X)
	checkRange("row", row, m.size.Y)
	return &m.places[row*m.size.X+column]
}

// At returns the tile at a place.
func (m *TileMap) At(column, row int) Tile { return m.tile(*m.place(column, row)) }

func (m *TileMap) tile(p place) Tile {
	return Tile{Number: int(p&maxKinds) - 1, FlipX: p&flipX != 0, FlipY: p&flipY != 0, Remap: m.remaps[p>>remapShift]}
}

// Set puts a tile at a place. One map can tell 4095 remaps apart, by their
// addresses; it panics on more.
func (m *TileMap) Set(column, row int, t Tile) {
	at := m.place(column, row)
	if t.Number != Empty {
		checkRange("tile", t.Number, len(m.kinds))
	}
	remap := slices.Index(m.remaps, t.Remap)
	if remap < 0 {
		if remap = len(m.remaps); remap > maxRemaps {
			panic(fmt.Sprintf("scene: a tile map can use at most %d different remaps", maxRemaps))
		}
		m.remaps = append(m.remaps, t.Remap)
	}
	*at = place(t.Number+1) | place(remap)<<remapShift
	if t.FlipX {
		*at |= flipX
	}
	if t.FlipY {
		*at |= flipY
	}
}

// Animate makes every tile with a number show the given ones in turn, each for
// some ticks of [Scene.Time]. With no frames, the tile shows itself again.
func (m *TileMap) Animate(number, ticks int, frames ...int) {
	checkRange("tile", number, len(m.kinds))
	if ticks < 1 {
		panic(fmt.Sprintf("scene: a frame must last at least 1 tick, not %d", ticks))
	}
	var corners []image.Point
	for _, n := range frames {
		checkRange("tile", n, len(m.kinds))
		corners = append(corners, m.kinds[n].corner)
	}
	m.kinds[number].frames, m.kinds[number].ticks = corners, ticks
}

func (m *TileMap) bounds() image.Rectangle {
	if m.Hidden || m.atlas == nil {
		return image.Rectangle{}
	}
	blit8.DrawSpan(nil, nil, &blit8.Options{Blend: m.Blend}) // checks it
	checkPoint("a tile map's position", m.Position)
	r := image.Rect(0, 0, m.size.X*m.tileSize.X, m.size.Y*m.tileSize.Y).Add(m.Position)
	if m.WrapX {
		r.Min.X, r.Max.X = -2*farthest, 2*farthest
	}
	if m.WrapY {
		r.Min.Y, r.Max.Y = -2*farthest, 2*farthest
	}
	return r
}

// floorDiv divides by a positive number, rounding down, and also returns what is left.
func floorDiv(n, by int) (quotient, rest int) {
	if quotient, rest = n/by, n%by; rest < 0 {
		return quotient - 1, rest + by
	}
	return quotient, rest
}

// A run is the tiles along one axis that meet a range of pixels.
type run struct {
	first      int // the first one's column or row
	start, end int // the first one's coordinate, and where to stop
}

func visible(lo, hi, position, tileSize, count int, wrap bool) run {
	if !wrap {
		lo, hi = max(lo, position), min(hi, position+count*tileSize)
	}
	tile, inside := floorDiv(lo-position, tileSize)
	_, first := floorDiv(tile, count)
	return run{first, lo - inside, hi}
}

func (m *TileMap) draw(dst *image.Paletted, f *frame) {
	across := visible(dst.Rect.Min.X, dst.Rect.Max.X, m.Position.X, m.tileSize.X, m.size.X, m.WrapX)
	down := visible(dst.Rect.Min.Y, dst.Rect.Max.Y, m.Position.Y, m.tileSize.Y, m.size.Y, m.WrapY)
	o := blit8.Options{Key: m.Key, Blend: m.Blend, Tier: f.tier}
	for y, row := down.start, down.first; y < down.end; y, row = y+m.tileSize.Y, (row+1)%m.size.Y {
		places := m.places[row*m.size.X:][:m.size.X]
		for x, column := across.start, across.first; x < across.end; x, column = x+m.tileSize.X, column+1 {
			if column == len(places) {
				column = 0
			}
			t := m.tile(places[column])
			if t.Number == Empty {
				continue
			}
			if o.FlipX, o.FlipY, o.Remap = t.FlipX, t.FlipY, t.Remap; t.Remap == nil {
				o.Remap = m.Remap
			}
			corner := m.kinds[t.Number].at(f.time)
			blit8.Draw(dst, image.Pt(x, y), m.atlas, image.Rectangle{corner, corner.Add(m.tileSize)}, &o)
		}
	}
}

// at returns the corner of the tile that k shows at a time.
func (k *kind) at(time int) image.Point {
	if k.frames == nil {
		return k.corner
	}
	step, _ := floorDiv(time, k.ticks)
	_, frame := floorDiv(step, len(k.frames))
	return k.frames[frame]
}
