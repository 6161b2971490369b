package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"math"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/scene"
	"github.com/blit8/blit8/tables"
)

// A loader is the state of one Load. It reads the layers, which finds the art in
// use; chooses a palette for that; and then builds the scene.
type loader struct {
	fsys  fs.FS
	name  string
	spent float64 // bytes; a float cannot overflow

	file  mapFile
	grid  image.Point
	sets  tilesets
	plans []*plan

	// By their files' names.
	sheets       map[string]sheet
	externalSets map[string]*tileset
	templates    map[string]*template

	pictures []*picture
	tinted   []tintedPicture // each pair that shows, once
	isTinted map[tintedPicture]bool
	// What the layers ask of the palette, besides their pictures.
	translucent, offGrid bool

	result  *Map
	builder *tables.Builder
	blends  map[uint8]*blit8.Blend // by opacity
	levels  *blit8.Levels
	shapes  map[shapeKey][]bitmap
	atlas   atlas
}

func newLoader(fsys fs.FS) *loader {
	return &loader{
		fsys: fsys, sheets: map[string]sheet{}, externalSets: map[string]*tileset{}, templates: map[string]*template{},
		isTinted: map[tintedPicture]bool{}, blends: map[uint8]*blit8.Blend{}, shapes: map[shapeKey][]bitmap{},
		atlas: atlas{pieces: map[gid][]piece{}},
	}
}

// An appearance is what a layer has from itself and from the groups around it.
type appearance struct {
	offset, parallax vector
	opacity          float64
	tint             color.RGBA // opaque
	hidden           bool
}

var white = color.RGBA{0xff, 0xff, 0xff, 0xff}

// A plan is a layer on its way from the file to the scene.
type plan struct {
	*Layer
	appearance
	file    *layerFile
	chunks  []chunkFile
	gids    []gid // each one in the cells, with its flips, once
	objects []tileObject
	image   *picture
}

func (l *loader) load(name string, o *Options) (*Map, error) {
	l.name = name
	if err := l.readMap(); err != nil {
		return nil, err
	}
	if err := l.eachLayer(l.readLayer); err != nil {
		return nil, err
	}
	if err := l.choosePalette(o); err != nil {
		return nil, err
	}
	if err := l.eachLayer(l.cutTiles); err != nil {
		return nil, err
	}
	return l.result, cmp.Or(l.eachLayer(l.buildLayer), l.spend(0, 0))
}

func (l *loader) eachLayer(step func(*plan) error) error {
	for _, p := range l.plans {
		if err := step(p); err != nil {
			return fmt.Errorf("layer %q: %w", p.Name, err)
		}
	}
	return nil
}

// readMap reads all but the contents of the layers.
func (l *loader) readMap() (err error) {
	f := &l.file
	if err := l.parse(l.name, f); err != nil {
		return err
	}
	switch _, knownOrder := renderOrders[f.RenderOrder]; {
	case f.Orientation == "":
		return errors.New("the file is not a map: it has no orientation")
	case f.Orientation != "orthogonal":
		return fmt.Errorf("the map is %s; only orthogonal maps are supported", f.Orientation)
	case !knownOrder:
		return fmt.Errorf("the render order %q is unknown", f.RenderOrder)
	}
	if err := cmp.Or(
		checkRange("the tile size", 1, f.TileWidth, f.TileHeight),
		checkRange("the size in pixels", 0, float64(f.Width)*float64(f.TileWidth), float64(f.Height)*float64(f.TileHeight)),
		checkRange("the parallax origin", -maxPixel, f.ParallaxOriginX, f.ParallaxOriginY),
	); err != nil {
		return err
	}
	l.grid = image.Pt(f.TileWidth, f.TileHeight)
	l.result = &Map{Scene: new(scene.Scene), TileSize: l.grid, Properties: l.properties(f.Properties), parallaxOrigin: vector{f.ParallaxOriginX, f.ParallaxOriginY}}
	if l.sets, err = l.tilesets(l.name, f.Tilesets); err != nil {
		return err
	}
	if err := l.planLayers(f.Layers, appearance{parallax: vector{1, 1}, opacity: 1, tint: white}); err != nil {
		return err
	}
	var area image.Rectangle
	for _, p := range l.plans {
		area = area.Union(p.cells.area)
	}
	if !f.Infinite || area.Empty() {
		area = image.Rect(0, 0, f.Width, f.Height)
	}
	l.result.Bounds = image.Rectangle{l.corner(area.Min), l.corner(area.Max)}
	return nil
}

// corner returns the pixel at which a cell starts.
func (l *loader) corner(cell image.Point) image.Point {
	return image.Pt(cell.X*l.grid.X, cell.Y*l.grid.Y)
}

// maxLayers is far more than anyone edits. A frame visits each.
const maxLayers = 1 << 16

// planLayers flattens groups. It counts the cells of every layer before any is
// decompressed, so that a map with too many is refused at once.
func (l *loader) planLayers(files []layerFile, group appearance) error {
	for i := range files {
		f := &files[i]
		look, err := group.with(f)
		switch kind := f.kind(); {
		case err != nil:
		case kind == "group":
			if err := l.planLayers(f.Layers, look); err != nil {
				return err
			}
		case len(l.plans) == maxLayers:
			return fmt.Errorf("the map has more than the limit of %d layers", maxLayers)
		case kind == "layer" || kind == "objectgroup" || kind == "imagelayer":
			p := &plan{appearance: look, file: f, Layer: &Layer{Name: f.Name, Class: f.Class, Properties: l.properties(f.Properties), parallax: look.parallax}}
			if l.plans = append(l.plans, p); kind == "layer" {
				p.chunks = chunksOf(f, l.file.Infinite)
				err = l.measure(&p.cells, p.chunks)
			}
		case f.XMLName.Local == "": // in XML, other elements hold the editor's settings
			err = fmt.Errorf("the type %q is unknown", kind)
		}
		if err != nil {
			return fmt.Errorf("layer %q: %w", f.Name, err)
		}
	}
	return nil
}

// with returns the appearance of a layer within a group.
func (a appearance) with(f *layerFile) (appearance, error) {
	a.hidden = a.hidden || !valueOr(f.Visible, true)
	if f.Mode != "" && f.Mode != "normal" {
		return a, fmt.Errorf("the blend mode %q is not supported", f.Mode)
	}
	a.offset = vector{a.offset.x + f.OffsetX, a.offset.y + f.OffsetY}
	a.parallax = vector{a.parallax.x * valueOr(f.ParallaxX, 1), a.parallax.y * valueOr(f.ParallaxY, 1)}
	tint, err := parseColor(f.TintColor)
	if c, ok := tint.(color.NRGBA); ok {
		a.tint, a.opacity = multiply(a.tint, color.RGBA(c)), a.opacity*float64(c.A)/0xff
	}
	opacity := valueOr(f.Opacity, 1)
	a.opacity *= opacity
	return a, cmp.Or(err, checkOpacity(opacity), checkRange("its offset", -maxPixel, a.offset.x, a.offset.y), checkRange("its parallax", -maxPixel, a.parallax.x, a.parallax.y))
}

func checkOpacity(opacity float64) error {
	if !(opacity >= 0 && opacity <= 1) {
		return fmt.Errorf("its opacity %v is not from 0 to 1", opacity)
	}
	return nil
}

// readLayer reads a layer's contents, and notes the art that it uses.
func (l *loader) readLayer(p *plan) error {
	l.translucent = l.translucent || p.opacity < 1
	switch f := p.file; f.kind() {
	case "layer":
		return l.readTiles(p)
	case "objectgroup":
		return l.readObjects(p)
	case "imagelayer":
		if f.Image == nil || f.Image.Source == "" && f.XMLName.Local == "" { // none has been chosen
			return nil
		}
		m, err := l.sheet(l.name, f.Image)
		if err != nil {
			return err
		}
		if p.image, err = l.newPicture(m, cmp.Or(f.Image.Trans, f.TransparentColor)); err != nil {
			return err
		}
		return cmp.Or(l.use(p.tint, p.image), checkRange("its position", -maxPixel, f.X, f.Y))
	}
	return nil
}

func (l *loader) buildLayer(p *plan) error {
	p.Layer.Layer = l.result.Scene.AddLayer(1)
	l.result.Layers = append(l.result.Layers, p.Layer)
	if p.Hidden = p.hidden; p.tint != white {
		p.Remap = l.builder.Recolor(func(c color.RGBA) color.RGBA { return multiply(c, p.tint) })
	}
	if p.image != nil {
		l.buildImage(p)
	}
	return cmp.Or(l.buildObjects(p), l.buildTiles(p))
}

// blend returns the table for an opacity, or nil if that is opaque.
func (l *loader) blend(opacity float64) *blit8.Blend {
	level := uint8(math.Round(opacity * 0xff))
	if level < 0xff && l.blends[level] == nil {
		l.blends[level] = blit8.NewBlend(l.builder.Alpha(int(level), 0xff))
	}
	return l.blends[level]
}
