package tiled

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/blit8/blit8/scene"
)

// A scene's tile map has tiles of one size, side by side. Tiled's may be of any
// size, and overlap. So each is cut along the grid into pieces, and the pieces
// that fall on one cell go on a stack of tile maps, in the order of drawing. A
// frame then costs only what is visible, however large the tiles are.

// A piece is the part of a flipped tile that falls on one cell.
type piece struct {
	cell   image.Point   // from the tile's own
	frames []scene.Frame // in the atlas
	keyed  bool          // some pixel of those is transparent
	soft   []bitmap      // in place of frames, if a tile map cannot draw it
}

// An atlas is the pieces of every tile layer, one below another.
type atlas struct {
	pix    []uint8
	count  int
	pieces map[gid][]piece
}

// maxPieces is the most tiles that a scene's atlas may have.
const maxPieces = 1<<18 - 1

// renderOrders says which way cells are drawn: along each row, and from row to row.
var renderOrders = map[string]image.Point{"": {1, 1}, "right-down": {1, 1}, "right-up": {1, -1}, "left-down": {-1, 1}, "left-up": {-1, -1}}

func (l *loader) readTiles(p *plan) error {
	if err := p.cells.decode(p.chunks); err != nil {
		return err
	}
	p.tiles = map[gid]*tile{}
	seen, last := map[gid]bool{}, gid(0)
	for _, g := range p.cells.gids {
		if g&^flagBits == 0 || g == last || seen[g] {
			continue
		}
		t, err := l.tile(l.sets, g)
		if err != nil {
			return err
		}
		seen[g], last, p.gids, p.tiles[g&^flagBits] = true, g, append(p.gids, g), t
		_, area := l.placement(t, g)
		l.offGrid = l.offGrid || area != image.Rectangle{Max: l.grid}
		if err := cmp.Or(l.spend(propertyBytes, 1), l.use(p.tint, t.frames...)); err != nil {
			return err
		}
	}
	return nil
}

// placement returns the size at which a tile is drawn, and what it covers once
// flipped, from the corner of its cell. Tiles stand on the cell's bottom left corner.
func (l *loader) placement(t *tile, g gid) (size image.Point, area image.Rectangle) {
	size, offset := t.size, image.Point(t.set.TileOffset)
	if t.set.TileRenderSize == "grid" {
		scale := func(n, to, from int) float64 {
			return min(max(float64(n)*float64(to)/float64(from), -maxPixel), maxPixel)
		}
		size, offset = l.grid, vector{scale(offset.X, l.grid.X, t.size.X), scale(offset.Y, l.grid.Y, t.size.Y)}.rounded()
	}
	if area.Max = size; g&flipDiagonal != 0 {
		area.Max = image.Pt(size.Y, size.X)
	}
	return size, area.Add(offset).Add(image.Pt(0, l.grid.Y-area.Max.Y))
}

// cutTiles adds a layer's tiles to the atlas.
func (l *loader) cutTiles(p *plan) error {
	for _, g := range p.gids {
		if _, done := l.atlas.pieces[g]; !done {
			if err := l.cut(p.tiles[g&^flagBits], g); err != nil {
				return err
			}
		}
	}
	return nil
}

func floorDiv(n, by int) int { return (n - (n%by+by)%by) / by }

func (l *loader) cut(t *tile, g gid) error {
	size, area := l.placement(t, g)
	if err := t.checkFill(vector{float64(size.X), float64(size.Y)}); err != nil {
		return err
	}
	frames, err := l.shaped(t, size, g)
	if err != nil {
		return err
	}
	l.atlas.pieces[g] = nil
	for row := floorDiv(area.Min.Y, l.grid.Y); row*l.grid.Y < area.Max.Y; row++ {
		for column := floorDiv(area.Min.X, l.grid.X); column*l.grid.X < area.Max.X; column++ {
			cell, parts := image.Pt(column, row), make([]bitmap, len(frames))
			at := area.Min.Sub(l.corner(cell))
			for i, frame := range frames {
				if err := cmp.Or(l.spend(pictureBytes, 1), l.spendOn(l.grid, 2)); err != nil {
					return err
				}
				parts[i] = frame.transformed([6]float64{1, 0, float64(at.X), 0, 1, float64(at.Y)}, image.Rectangle{Max: l.grid}, l.result.Key)
			}
			if l.addPiece(g, cell, parts, t.ends); l.atlas.count > maxPieces {
				return fmt.Errorf("the map has more than the limit of %d different tiles, counting each flip, frame and cell that one covers", maxPieces)
			}
		}
	}
	return nil
}

// addPiece adds a piece with some frames to those of a gid, unless it is all transparent.
func (l *loader) addPiece(g gid, cell image.Point, parts []bitmap, ends []int) {
	a, added := &l.atlas, piece{cell: cell}
	key, keyed := l.result.Key.Index()
	switch {
	case slices.ContainsFunc(parts, func(b bitmap) bool { return b.alpha != nil }):
		added.soft = parts
	case keyed && !slices.ContainsFunc(parts, func(b bitmap) bool { return slices.Min(b.indices.Pix) != key || slices.Max(b.indices.Pix) != key }):
		return
	default:
		start := 0
		for i, part := range parts {
			added.frames, start = append(added.frames, scene.Frame{Number: a.count, Ticks: ends[i] - start}), ends[i]
			added.keyed = added.keyed || keyed && slices.Contains(part.indices.Pix, key)
			a.pix, a.count = append(a.pix, part.indices.Pix...), a.count+1
		}
	}
	a.pieces[g] = append(a.pieces[g], added)
}

// A stratum is the pieces at one depth of a layer. They do not overlap.
type stratum struct {
	grid     *scene.TileMap
	animated map[int]bool // by the number of a first frame
	sprites  []*scene.Sprite
}

// A stack builds a tile layer.
type stack struct {
	*loader
	layer  *plan
	area   image.Rectangle // the cells that pieces may fall on
	depths []uint32        // how many have fallen on each; nil if no tile leaves its cell
	strata []stratum
}

func (l *loader) buildTiles(p *plan) error {
	s, area, overlaps := stack{loader: l, layer: p, area: p.cells.area}, p.cells.area, false
	for _, g := range p.gids {
		for _, piece := range l.atlas.pieces[g] {
			s.area, overlaps = s.area.Union(area.Add(piece.cell)), overlaps || piece.cell != image.Point{}
		}
	}
	if overlaps {
		if err := l.spendOn(s.area.Size(), 4); err != nil {
			return err
		}
		s.depths = make([]uint32, s.area.Dx()*s.area.Dy())
	}
	order := renderOrders[l.file.RenderOrder]
	nth := func(n, from, to, direction int) int {
		if direction < 0 {
			return to - 1 - n
		}
		return from + n
	}
	for y := range area.Dy() {
		for x := range area.Dx() {
			cell := image.Pt(nth(x, area.Min.X, area.Max.X, order.X), nth(y, area.Min.Y, area.Max.Y, order.Y))
			g := p.cells.at(cell.X, cell.Y)
			for i, pieces := 0, l.atlas.pieces[g]; i < len(pieces); i++ {
				if err := s.drop(g, &pieces[i], cell.Add(pieces[i].cell)); err != nil {
					return err
				}
			}
		}
	}
	for _, stratum := range s.strata {
		if stratum.grid != nil {
			p.Add(0, stratum.grid)
			p.Grids = append(p.Grids, stratum.grid)
		}
		for _, sprite := range stratum.sprites {
			p.Add(0, sprite)
		}
	}
	return nil
}

// drop puts a piece of a tile on top of those on a cell.
func (s *stack) drop(g gid, piece *piece, cell image.Point) error {
	at, depth := cell.Sub(s.area.Min), 0
	if s.depths != nil {
		count := &s.depths[at.Y*s.area.Dx()+at.X]
		depth, *count = int(*count), *count+1
	}
	if depth == len(s.strata) {
		s.strata = append(s.strata, stratum{animated: map[int]bool{}})
	}
	top, offset := &s.strata[depth], s.layer.offset.rounded()
	if piece.soft != nil {
		sprite := s.newSprite(piece.soft, s.layer.tiles[g&^flagBits].ends, s.layer.opacity)
		sprite.Position, top.sprites = s.corner(cell).Add(offset), append(top.sprites, sprite)
		return s.spend(spriteBytes, 1)
	}
	if top.grid == nil {
		// A grid that animates has a word or two for each tile of the atlas.
		if err := cmp.Or(s.spendOn(s.area.Size(), 4), s.spend(8, s.atlas.count)); err != nil {
			return err
		}
		tiles := &image.Paletted{Pix: s.atlas.pix, Stride: s.grid.X, Rect: image.Rect(0, 0, s.grid.X, s.atlas.count*s.grid.Y), Palette: s.result.Palette}
		top.grid = scene.NewTileMap(tiles, s.grid, s.area.Size())
		top.grid.Position, top.grid.Blend = s.corner(s.area.Min).Add(offset), s.blend(s.layer.opacity)
	}
	number := piece.frames[0].Number
	top.grid.Set(at.X, at.Y, scene.Tile{Number: number})
	if piece.keyed { // a grid without a key is faster, and may hide all behind it
		top.grid.Key = s.result.Key
	}
	if len(piece.frames) > 1 && !top.animated[number] {
		top.animated[number] = true
		top.grid.AnimateFrames(number, piece.frames...)
		return s.spend(16, len(piece.frames))
	}
	return nil
}
