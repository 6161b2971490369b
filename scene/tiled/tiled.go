// Package tiled loads orthogonal maps from the Tiled editor, in TMX or JSON, as scenes.
//
// It reads PNG, GIF and JPEG images, and any other format that the program
// registers with package image.
package tiled

import (
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"math"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/scene"
)

// Options says which palette a map gets. A nil or zero value makes one from the
// art that the map uses, in which art that fits keeps every colour exactly.
type Options struct {
	// Palette, unless nil, is the palette to convert the art to.
	Palette color.Palette
	// Key is the index for transparent pixels. By default it is the palette's
	// first transparent entry, or else the one after its last.
	Key blit8.Key
	// Art is other images that a palette made for the map must suit too.
	Art []image.Image
	// Effects is the share of such a palette to spend on translucency and fades,
	// as in draw.PaletteOptions. If the map itself is translucent, 0 means a quarter.
	Effects float64
}

// A Map is a loaded map, ready to draw.
type Map struct {
	// Scene has a layer for each of Layers. Its Time is in milliseconds, and its
	// Background is the map's background colour, or else the key.
	Scene *scene.Scene
	// Palette is what the scene's indices mean. The entry of Key is transparent.
	// There is no key only if nothing needs one and the palette has no room for it.
	Palette color.Palette
	Key     blit8.Key

	// TileSize is the size of the grid's cells, and Bounds what they cover, in pixels.
	TileSize image.Point
	Bounds   image.Rectangle
	// Layers goes from back to front. A group is replaced by the layers in it.
	Layers     []*Layer
	Properties Properties

	parallaxOrigin vector
	animated       []animatedSprite
}

// Properties holds custom properties by name, as text. A member of a class is named "property.member".
type Properties map[string]string

// A Layer is a layer of tiles or objects, or an image.
type Layer struct {
	// Layer is the scene's. It has one height, to which the caller may add items.
	*scene.Layer
	Name, Class string
	Properties  Properties
	// Grids draws a tile layer, from back to front. There are several if tiles overlap.
	// Their tile numbers are not the file's. One with no transparent pixel has no Key.
	Grids []*scene.TileMap
	// Objects is those of an object layer, in the file's order.
	Objects []*Object

	parallax vector
	cells    cells
	tiles    map[gid]*tile
}

// A Tile is what a tileset says about one of its tiles.
type Tile struct {
	Tileset    string // its name
	ID         int    // within the tileset
	Class      string
	Properties Properties
}

// An Object is a tile or a shape. Shapes are not drawn.
type Object struct {
	ID          int
	Name, Class string
	// These are as the editor shows them: in pixels, without the layer's offset, and in degrees.
	X, Y, Width, Height, Rotation float64
	// Properties has the object's own and its template's, but not its tile's.
	Properties Properties
	// Tile and Sprite are nil for a shape.
	Tile   *Tile
	Sprite *scene.Sprite
}

// Load reads a map, and the tilesets, templates and images that it names, from fsys.
//
// It is an error if the map has something that a scene cannot show, or if it
// would take more than about 1 GiB to load.
func Load(fsys fs.FS, name string, o *Options) (*Map, error) {
	if o == nil {
		o = new(Options)
	}
	m, err := newLoader(fsys).load(name, o)
	if err != nil {
		return nil, fmt.Errorf("tiled: %s: %w", name, err)
	}
	return m, nil
}

// Layer returns the first layer with a name, or nil.
func (m *Map) Layer(name string) *Layer {
	for _, l := range m.Layers {
		if l.Name == name {
			return l
		}
	}
	return nil
}

// Show sets the scene for a time, and scrolls each layer so that a frame with its
// corner at (0, 0) shows the given part of the map. As in the editor, layers with
// parallax line up with the others when the view's centre is at the parallax origin.
func (m *Map) Show(view image.Rectangle, milliseconds int) {
	m.Scene.Time = milliseconds
	for i := range m.animated {
		m.animated[i].show(milliseconds)
	}
	lag := func(factor float64, from, to int, origin float64) int {
		return int(math.Round((1 - factor) * ((float64(from)+float64(to))/2 - origin)))
	}
	for _, l := range m.Layers {
		l.Scroll.X = view.Min.X - lag(l.parallax.x, view.Min.X, view.Max.X, m.parallaxOrigin.x)
		l.Scroll.Y = view.Min.Y - lag(l.parallax.y, view.Min.Y, view.Max.Y, m.parallaxOrigin.y)
	}
}

// TileAt returns the tile that the file has in a cell of the layer, or nil.
func (l *Layer) TileAt(column, row int) *Tile {
	if t := l.tiles[l.cells.at(column, row)&^flagBits]; t != nil {
		return &t.Tile
	}
	return nil
}
