package scene

import (
	"image"
	"slices"

	"github.com/blit8/blit8"
)

func (m *TileMap) collect(f *frame, scroll image.Point) {
	if m.Hidden || m.grid == nil {
		return
	}
	o := blit8.Options{Key: m.Key, Remap: m.Remap, Blend: m.Blend, Tier: f.tier}
	blit8.Check(nil, &o)
	checkPoint("a tile map's position", m.Position)
	at := m.Position.Sub(scroll)
	area := image.Rectangle{Max: image.Pt(m.size.X*m.tileSize.X, m.size.Y*m.tileSize.Y)}.Add(at)
	if m.WrapX {
		area.Min.X, area.Max.X = f.view.Min.X, f.view.Max.X
	}
	if m.WrapY {
		area.Min.Y, area.Max.Y = f.view.Min.Y, f.view.Max.Y
	}
	if !area.Overlaps(f.view) {
		return
	}
	f.checkApart("a tile map's atlas", imageRegion(m.atlas, m.atlas.Rect))
	f.checkApart("a tile map's remap", remapRegion(m.Remap))
	m.checkTileRemaps(f, at)
	if _, keyed := m.Key.Index(); !keyed && m.Blend == nil && m.empties == 0 && f.view.In(area) {
		f.cover()
	}
	s, position := f.addStyle()
	s.tiles, s.options = m, o
	*f.add(position, area.Min.Y, area.Max.Y) = blit8.Stamp{At: at}
}

// checkTileRemaps panics if a visible tile's remap lies in the destination.
func (m *TileMap) checkTileRemaps(f *frame, at image.Point) {
	remaps := m.remaps.byNumber
	if len(remaps) == 1 {
		return
	}
	across, down := m.visible(f.view, at)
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

// draw draws the map with its corner at a point of dst.
func (m *TileMap) draw(dst *image.Paletted, at image.Point, o *blit8.Options, time int, scratch *animationScratch) {
	tiles := blit8.Tiles[place]{
		Places: m.places, Columns: m.size.X, WrapX: m.WrapX, WrapY: m.WrapY, Atlas: m.atlas, TileSize: m.tileSize, Remaps: m.remaps.byNumber,
		Format: blit8.TileFormat{
			Number: uint32(m.numberMask()), First: 1, Remap: uint32(^(allFlips | m.numberMask())),
			FlipX: uint32(flipX), FlipY: uint32(flipY),
		},
	}
	if m.tileSize.X == m.tileSize.Y {
		tiles.Format.Diagonal = uint32(flipDiagonal)
	}
	if len(m.animations) > 0 {
		across, down := m.visible(dst.Rect, at)
		size := image.Pt(min(across.count(m.tileSize.X), m.size.X), min(down.count(m.tileSize.Y), m.size.Y))
		if size.X <= 0 || size.Y <= 0 {
			return
		}
		tiles.Places, tiles.Columns = m.animated(image.Pt(across.first, down.first), size, time, scratch), size.X
		at = image.Pt(across.start, down.start)
	}
	blit8.DrawTiles(dst, dst.Rect.Min, &tiles, dst.Rect.Sub(at), o)
}
