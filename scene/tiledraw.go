package scene

import (
	"image"
	"slices"

	"github.com/blit8/blit8"
)

// A shownMap is a tile map as one frame draws it.
type shownMap struct {
	*TileMap
	time       int
	tileRemaps []*[256]uint8 // by number: the map's own, or else composed
	composed   []*[256]uint8 // those with the layer's after them
	scroll     rowScroll
}

// takeScroll makes the map scroll its own rows, unless that would animate far more places than show.
func (m *shownMap) takeScroll(s rowScroll) bool {
	const farthest = 1 << 13
	if len(m.animations) > 0 && min(s.hi-s.lo, m.pixelSize().X) > farthest {
		return false
	}
	m.scroll = s
	return true
}

func (m *TileMap) pixelSize() image.Point {
	return image.Pt(m.size.X*m.tileSize.X, m.size.Y*m.tileSize.Y)
}

// area returns what the map covers with its corner at a point. Where it wraps, that ends with a view.
func (m *TileMap) area(at image.Point, view image.Rectangle) image.Rectangle {
	area := image.Rectangle{Max: m.pixelSize()}.Add(at)
	if m.WrapX {
		area.Min.X, area.Max.X = view.Min.X, view.Max.X
	}
	if m.WrapY {
		area.Min.Y, area.Max.Y = view.Min.Y, view.Max.Y
	}
	return area
}

// fills reports whether the map has a tile on every pixel of a view.
func (m *TileMap) fills(view image.Rectangle, at image.Point) bool {
	return m.empties == 0 && view.In(m.area(at, view))
}

func (m *TileMap) collect(l *drawList, scroll image.Point) {
	if m.Hidden || m.grid == nil {
		return
	}
	f, o := l.frame, blit8.Options{Key: m.Key, Remap: m.Remap, Blend: m.Blend}
	blit8.Check(nil, &o)
	checkPoint("a tile map's position", m.Position)
	at := m.Position.Sub(scroll)
	area := m.area(at, l.view)
	if !area.Overlaps(l.view) {
		return
	}
	f.checkApart("a tile map's atlas", imageRegion(m.atlas, m.atlas.Rect))
	f.checkApart("a tile map's remap", remapRegion(m.Remap))
	f.checkBlend("a tile map's blend", m.Blend)
	m.checkTileRemaps(f, l.view, at)
	if _, keyed := m.Key.Index(); !keyed && m.Blend == nil && m.fills(l.view, at) {
		l.cover()
	}
	shown := f.maps.next()
	shown.TileMap, shown.time, shown.tileRemaps, shown.scroll = m, f.time, m.remaps.byNumber, rowScroll{}
	l.addDrawer(shown, at, area, o)
}

// checkTileRemaps panics if a visible tile's remap lies in the destination.
func (m *TileMap) checkTileRemaps(f *frame, view image.Rectangle, at image.Point) {
	remaps := m.remaps.byNumber
	if len(remaps) == 1 {
		return
	}
	across, down := m.visible(view, at)
	columns, rows := min(across.count(m.tileSize.X), m.size.X), min(down.count(m.tileSize.Y), m.size.Y)
	// There are usually far fewer remaps than visible tiles, and none is in the destination.
	written := func(remap *[256]uint8) bool { return remapRegion(remap).overlaps(f.written) }
	if len(remaps) < columns*rows && !slices.ContainsFunc(remaps, written) {
		return
	}
	for row := range rows {
		for column := range columns {
			if t := m.At((across.first+column)%m.size.X, (down.first+row)%m.size.Y); t.Number != Empty {
				f.checkApart("a tile's remap", remapRegion(t.Remap))
			}
		}
	}
}

// A tileRange is the columns, or the rows, that meet a range of pixels.
type tileRange struct {
	first      int // the first one's column or row
	start, end int // the first one's coordinate, and the coordinate to stop at
}

func newTileRange(lo, hi, position, tileSize, count int, wrap bool) tileRange {
	if !wrap {
		lo, hi = max(lo, position), min(hi, position+count*tileSize)
	}
	tile, inside := floorDiv(lo-position, tileSize)
	_, first := floorDiv(tile, count)
	return tileRange{first, lo - inside, hi}
}

func (r tileRange) count(tileSize int) int { return (r.end - r.start + tileSize - 1) / tileSize }

// visible returns the columns and rows that meet an area, when the map's corner is at a point.
func (m *TileMap) visible(area image.Rectangle, at image.Point) (across, down tileRange) {
	return newTileRange(area.Min.X, area.Max.X, at.X, m.tileSize.X, m.size.X, m.WrapX),
		newTileRange(area.Min.Y, area.Max.Y, at.Y, m.tileSize.Y, m.size.Y, m.WrapY)
}

// canAssemble reports whether some part of the map can become an image that draws
// as it does. An image has one remap, and only a key to mark its holes.
func (m *shownMap) canAssemble(part image.Rectangle, at image.Point, key blit8.Key) bool {
	index, _ := key.Index()
	return len(m.remaps.numbers) == 0 && (key == blit8.KeyOf(index) || m.fills(part, at))
}

// assemble makes dst that image, which is then to be drawn with the map's options.
func (m *shownMap) assemble(dst image.Paletted, at image.Point, o *blit8.Options, w *worker) {
	plain := blit8.Options{Tier: o.Tier}
	if key, _ := o.Key.Index(); !m.fills(dst.Rect, at) {
		blit8.Fill(&dst, dst.Rect, key, &plain)
	}
	m.draw(dst, at, &plain, w)
}

// draw draws the map with its corner at a point of dst.
func (m *shownMap) draw(dst image.Paletted, at image.Point, o *blit8.Options, w *worker) {
	tiles := blit8.Tiles[place]{
		Places: m.places, Columns: m.size.X, WrapX: m.WrapX, WrapY: m.WrapY, Atlas: m.atlas, TileSize: m.tileSize, Remaps: m.tileRemaps,
		Format: blit8.TileFormat{
			Number: uint32(m.numberMask()), First: 1, Remap: uint32(^(allFlips | m.numberMask())),
			FlipX: uint32(flipX), FlipY: uint32(flipY),
		},
	}
	if m.tileSize.X == m.tileSize.Y {
		tiles.Format.Diagonal = uint32(flipDiagonal)
	}
	if m.scroll.offsets != nil {
		tiles.RowScroll = m.scroll.offsets[dst.Rect.Min.Y-m.scroll.top:][:dst.Rect.Dy()]
	}
	if len(m.animations) > 0 {
		across, down := m.visible(m.scroll.widen(dst.Rect), at)
		size := image.Pt(min(across.count(m.tileSize.X), m.size.X), min(down.count(m.tileSize.Y), m.size.Y))
		if size.X <= 0 || size.Y <= 0 {
			return
		}
		tiles.Places, tiles.Columns = m.animated(image.Pt(across.first, down.first), size, m.time, &w.animation), size.X
		at = image.Pt(across.start, down.start)
	}
	blit8.DrawTiles(&dst, dst.Rect.Min, &tiles, dst.Rect.Sub(at), o)
}
