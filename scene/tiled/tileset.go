package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"
	"sort"
)

// A tileset cuts out its tiles as they are asked for, so that only the art in use shapes the palette.
type tileset struct {
	*tilesetFile
	file      string // what its images are relative to
	described map[int]*tileFile
	tiles     map[int]*tile
	pictures  map[int]*picture
}

// A tile is one picture, or several in turn.
type tile struct {
	Tile
	set    *tileset
	size   image.Point // of its own picture, to which the frames are stretched
	frames []*picture
	ends   []int // the millisecond at which each frame is over
}

// tilesets is those of a map or a template, by their first gid.
type tilesets []numberedTileset

type numberedTileset struct {
	first gid
	*tileset
}

// tilesets loads those that a file lists.
func (l *loader) tilesets(from string, files []tilesetFile) (sets tilesets, err error) {
	for i := range files {
		f := &files[i]
		set, err := l.tileset(from, f)
		if err == nil && f.FirstGID == 0 {
			err = errors.New("it has no firstgid")
		}
		if err != nil {
			return nil, fmt.Errorf("tileset %q: %w", cmp.Or(f.Source, f.Name), err)
		}
		sets = append(sets, numberedTileset{f.FirstGID, set})
	}
	slices.SortStableFunc(sets, func(a, b numberedTileset) int { return cmp.Compare(a.first, b.first) })
	return sets, nil
}

func (l *loader) tileset(from string, f *tilesetFile) (*tileset, error) {
	if f.Source == "" {
		return newTileset(from, f)
	}
	name, err := resolve(from, f.Source)
	if err != nil || l.externalSets[name] != nil {
		return l.externalSets[name], err
	}
	f = new(tilesetFile)
	if err = l.parse(name, f); err == nil {
		l.externalSets[name], err = newTileset(name, f)
	}
	return l.externalSets[name], err
}

func newTileset(file string, f *tilesetFile) (*tileset, error) {
	s := &tileset{tilesetFile: f, file: file, described: map[int]*tileFile{}, tiles: map[int]*tile{}, pictures: map[int]*picture{}}
	for i := range f.Tiles {
		s.described[f.Tiles[i].ID] = &f.Tiles[i]
	}
	if _, ok := alignments[f.ObjectAlignment]; !ok {
		return nil, fmt.Errorf("the object alignment %q is unknown", f.ObjectAlignment)
	}
	if f.Image != nil {
		if err := checkRange("its tile size", 1, f.TileWidth, f.TileHeight); err != nil {
			return nil, err
		}
	}
	return s, cmp.Or(checkRange("its margin or spacing", 0, f.Margin, f.Spacing), checkRange("its offset", -maxPixel, f.TileOffset.X, f.TileOffset.Y))
}

// tile returns the tile that a gid names, without its flips.
func (l *loader) tile(sets tilesets, g gid) (*tile, error) {
	g &^= flagBits
	after := sort.Search(len(sets), func(i int) bool { return sets[i].first > g })
	if after == 0 {
		return nil, fmt.Errorf("tile %d is in no tileset", g)
	}
	set, id := sets[after-1].tileset, int(g-sets[after-1].first)
	if set.tiles[id] == nil {
		t, err := l.newTile(set, id)
		if err != nil {
			return nil, fmt.Errorf("tileset %q: %w", set.Name, err)
		}
		set.tiles[id] = t
	}
	return set.tiles[id], nil
}

// maxAnimation is the most milliseconds that an animation may last, about twelve days.
const maxAnimation = 1 << 30

func (l *loader) newTile(set *tileset, id int) (*tile, error) {
	own, err := l.tilePicture(set, id)
	if err != nil {
		return nil, err
	}
	f := cmp.Or(set.described[id], new(tileFile))
	t := &tile{Tile: Tile{set.Name, id, cmp.Or(f.Class, f.Type), l.properties(f.Properties)}, set: set, size: own.source.Bounds().Size()}
	length := 0
	for _, frame := range f.Animation {
		p, err := l.tilePicture(set, frame.TileID)
		if err != nil {
			return nil, err
		}
		if frame.Duration < 0 || frame.Duration >= maxAnimation-length {
			return nil, fmt.Errorf("the animation of tile %d has a frame of %d ms; it must last from 0 to %d ms in all", id, frame.Duration, maxAnimation)
		}
		if length += frame.Duration; frame.Duration == 0 { // the editor stops at such a frame
			length = maxAnimation
		}
		if t.frames, t.ends = append(t.frames, p), append(t.ends, length); frame.Duration == 0 {
			break
		}
	}
	if t.frames == nil {
		t.frames, t.ends = []*picture{own}, []int{1}
	}
	return t, nil
}

func (l *loader) tilePicture(set *tileset, id int) (p *picture, err error) {
	if set.pictures[id] != nil {
		return set.pictures[id], nil
	}
	f, file := set.described[id], set.Image
	if file == nil && f != nil { // a collection of images
		file = f.Image
	}
	if file == nil {
		return nil, fmt.Errorf("it has no tile %d", id)
	}
	m, err := l.sheet(set.file, file)
	if err != nil {
		return nil, err
	}
	part := image.Rectangle{Max: m.Bounds().Size()}
	switch {
	case set.Image != nil:
		step := image.Pt(set.TileWidth+set.Spacing, set.TileHeight+set.Spacing)
		columns, rows := (part.Max.X-set.Margin+set.Spacing)/step.X, (part.Max.Y-set.Margin+set.Spacing)/step.Y
		if id < 0 || columns < 1 || id/columns >= rows {
			return nil, fmt.Errorf("it has no tile %d: its image holds %d×%d", id, max(columns, 0), max(rows, 0))
		}
		part = image.Rect(0, 0, set.TileWidth, set.TileHeight).Add(image.Pt(set.Margin+id%columns*step.X, set.Margin+id/columns*step.Y))
	case f.Width != 0 || f.Height != 0:
		whole := part
		if part = image.Rect(0, 0, f.Width, f.Height).Add(image.Pt(f.X, f.Y)); part.Empty() || !part.In(whole) {
			return nil, fmt.Errorf("tile %d is the part %v of an image of size %v", id, part, whole.Size())
		}
	}
	set.pictures[id], err = l.newPicture(m.SubImage(part.Add(m.Bounds().Min)), cmp.Or(file.Trans, set.TransparentColor))
	return set.pictures[id], err
}

// checkFill fails if the tile would need a fill mode other than stretching, to take a size.
func (t *tile) checkFill(size vector) error {
	if mode := t.set.FillMode; mode != "" && mode != "stretch" && size.x*float64(t.size.Y) != size.y*float64(t.size.X) {
		return fmt.Errorf("tileset %q has the fill mode %q; only stretch is supported", t.set.Name, mode)
	}
	return nil
}
