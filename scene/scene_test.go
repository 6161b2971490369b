package scene_test

import (
	"bytes"
	"image"
	"image/color/palette"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
	"github.com/blit8/blit8/scene"
)

// A painter keeps its own record of a scene, and paints it one pixel at a time.
type painter struct {
	*scene.Scene
	*rand.Rand
	order [][][]*figure // by layer and height
	all   []*figure
	table *[256][256]uint8
	blend *blit8.Blend
}

// A figure is an item, and the index that it leaves at a point of its layer.
type figure struct {
	item  scene.Item
	paint func(p image.Point, under uint8) uint8
}

func newPainter(seed uint64) *painter {
	p := &painter{Rand: rand.New(rand.NewPCG(seed, 5)), table: new([256][256]uint8)}
	for s := range p.table {
		p.table[s] = *p.remap()
	}
	layers, heights := 1+p.IntN(4), 1+p.IntN(4)
	p.Scene, p.blend = scene.New(layers, heights), blit8.NewBlend(p.table)
	for range layers {
		p.order = append(p.order, make([][]*figure, heights))
	}
	return p
}

func (p *painter) sometimes() bool { return p.IntN(3) == 0 }

func (p *painter) point(reach int) image.Point {
	return image.Pt(p.IntN(2*reach)-reach, p.IntN(2*reach)-reach)
}

func (p *painter) remap() *[256]uint8 {
	var t [256]uint8
	for i := range t {
		t[i] = uint8(p.Uint32())
	}
	return &t
}

func (p *painter) image(size image.Point) *image.Paletted {
	m := image.NewPaletted(image.Rectangle{Max: size}.Add(p.point(9)), nil)
	for i := range m.Pix {
		m.Pix[i] = uint8(p.IntN(2) * p.IntN(256))
	}
	return m
}

func (p *painter) options() (o blit8.Options) {
	if o.FlipX, o.FlipY = p.sometimes(), p.sometimes(); !p.sometimes() {
		o.Key = blit8.KeyOf(0)
	}
	if p.sometimes() {
		o.Remap = p.remap()
	}
	if p.sometimes() {
		o.Blend = p.blend
	}
	return o
}

// apply returns what pixel at of the part r of m leaves over under.
func (p *painter) apply(m *image.Paletted, r image.Rectangle, at image.Point, o blit8.Options, under uint8) uint8 {
	if o.FlipX {
		at.X = r.Dx() - 1 - at.X
	}
	if o.FlipY {
		at.Y = r.Dy() - 1 - at.Y
	}
	at = at.Add(r.Min)
	s := m.ColorIndexAt(at.X, at.Y)
	if !at.In(r) || !at.In(m.Rect) || o.Key == blit8.KeyOf(s) {
		return under
	}
	if o.Remap != nil {
		s = o.Remap[s]
	}
	if o.Blend != nil {
		s = p.table[s][under]
	}
	return s
}

func (p *painter) sprite() *figure {
	m := p.image(image.Pt(p.IntN(70), p.IntN(40)))
	s, r := &scene.Sprite{Image: m, Position: p.point(50), Options: p.options(), Hidden: p.IntN(9) == 0}, m.Rect
	if p.sometimes() {
		r = image.Rect(1, 2, 2+p.IntN(50), 3+p.IntN(30))
		s.Rect = r
	}
	if p.sometimes() {
		s.Image, s.Packed, s.Key = nil, blit8.Pack(m, 0), blit8.KeyOf(0)
	}
	return &figure{s, func(at image.Point, under uint8) uint8 {
		if s.Hidden {
			return under
		}
		return p.apply(m, r, at.Sub(s.Position), s.Options, under)
	}}
}

func modulo(n, by int) int { return (n%by + by) % by }

func (p *painter) tileMap(t *testing.T) *figure {
	tile, size, o := image.Pt(1+p.IntN(20), 1+p.IntN(20)), image.Pt(1+p.IntN(6), 1+p.IntN(6)), p.options()
	if p.sometimes() {
		tile = image.Pt(8, 8).Mul(1 + p.IntN(2))
	}
	atlas := p.image(image.Pt(3*tile.X+p.IntN(tile.X), 2*tile.Y+p.IntN(tile.Y)))
	m, tiles := scene.NewTileMap(atlas, tile, size), map[image.Point]scene.Tile{}
	m.Position, m.WrapX, m.WrapY, m.Hidden, m.Key, m.Remap, m.Blend = p.point(50), p.sometimes(), p.sometimes(), p.IntN(9) == 0, o.Key, o.Remap, o.Blend
	solid := p.IntN(4) == 0
	if solid {
		m.WrapX, m.WrapY = true, !p.sometimes()
	}
	for range 2 * size.X * size.Y {
		at, own := image.Pt(p.IntN(size.X), p.IntN(size.Y)), p.options()
		tiles[at] = scene.Tile{Number: p.IntN(7) - 1, FlipX: own.FlipX, FlipY: own.FlipY, Remap: own.Remap, Diagonal: tile.X == tile.Y && p.sometimes()}
		if m.Set(at.X, at.Y, tiles[at]); m.At(at.X, at.Y) != tiles[at] {
			t.Fatalf("At gives %v, want %v", m.At(at.X, at.Y), tiles[at])
		}
	}
	for i := 0; i < size.X*size.Y && solid; i++ { // it may then hide all that is behind it
		if at := image.Pt(i%size.X, i/size.X); m.At(at.X, at.Y).Number == scene.Empty {
			tiles[at] = scene.Tile{}
			m.Set(at.X, at.Y, tiles[at])
		}
	}
	frames := []int{1, 1, 1}
	m.Animate(2, 1, 3)
	if p.sometimes() {
		frames = []int{5, 1, 0}
		m.Animate(1, 9, 4)
		m.Animate(1, 4, frames...)
	}
	m.Animate(2, 1)

	return &figure{m, func(at image.Point, under uint8) uint8 {
		if at = at.Sub(m.Position); m.WrapX {
			at.X = modulo(at.X, size.X*tile.X)
		}
		if m.WrapY {
			at.Y = modulo(at.Y, size.Y*tile.Y)
		}
		found, ok := tiles[image.Pt(at.X/tile.X, at.Y/tile.Y)]
		if m.Hidden || at.X < 0 || at.Y < 0 || !ok || found.Number == scene.Empty {
			return under
		}
		if found.Number == 1 {
			found.Number = frames[modulo(p.Time, 12)/4]
		}
		o := o
		if o.FlipX, o.FlipY = found.FlipX, found.FlipY; found.Remap != nil {
			o.Remap = found.Remap
		}
		r := image.Rectangle{Max: tile}.Add(atlas.Rect.Min).Add(image.Pt(found.Number%3*tile.X, found.Number/3*tile.Y))
		if at = image.Pt(at.X%tile.X, at.Y%tile.Y); found.Diagonal {
			at.X, at.Y, o.FlipX, o.FlipY = at.Y, at.X, o.FlipY, o.FlipX
		}
		return p.apply(atlas, r, at, o, under)
	}}
}

// change adds, moves or removes an item, or changes a layer.
func (p *painter) change(t *testing.T) {
	layer, height := p.IntN(p.Layers()), p.IntN(p.Layer(0).Heights())
	var f *figure
	switch choice := p.IntN(10); {
	case choice == 0:
		p.Layer(layer).Hidden, p.Layer(layer).Scroll = p.sometimes(), p.point(30)
		p.Time, p.Background = p.IntN(99)-50, uint8(p.Uint32())
		return
	case choice < 3:
		f = p.tileMap(t)
	case choice < 7 || len(p.all) == 0:
		f = p.sprite()
	default:
		f = p.all[p.IntN(len(p.all))]
	}
	p.all = append(p.all, f)
	for _, heights := range p.order {
		for h := range heights {
			heights[h] = slices.DeleteFunc(heights[h], func(other *figure) bool { return other == f })
		}
	}
	if p.IntN(6) == 0 {
		p.Remove(f.item)
		return
	}
	p.Layer(layer).Add(height, f.item)
	p.order[layer][height] = append(p.order[layer][height], f)
}

func (p *painter) paint(view image.Rectangle) *image.Paletted {
	m := image.NewPaletted(view, nil)
	for i := range m.Pix {
		m.Pix[i] = p.Background
	}
	for n, heights := range p.order {
		for _, f := range slices.Concat(heights...) {
			for i := 0; i < len(m.Pix) && !p.Layer(n).Hidden; i++ {
				m.Pix[i] = f.paint(view.Min.Add(image.Pt(i%m.Stride, i/m.Stride)).Add(p.Layer(n).Scroll), m.Pix[i])
			}
		}
	}
	return m
}

func FuzzScene(f *testing.F) {
	for seed := range uint64(60) {
		f.Add(seed)
	}
	e := blit8.NewExpander(palette.Plan9, blit8.RGBA)
	f.Fuzz(func(t *testing.T, seed uint64) {
		p := newPainter(seed)
		var r scene.Renderer
		for range 3 {
			for range 12 {
				p.change(t)
			}
			view := image.Rect(0, 0, p.IntN(100), p.IntN(140)).Add(p.point(20)).Sub(image.Pt(30, 20))
			want, stride := p.paint(view), 4*view.Dx()+p.IntN(5)
			wantColours := make([]byte, stride*view.Dy())
			e.Expand(wantColours, stride, want, nil)
			for _, r.Workers = range []int{0, 2, 3, 100} {
				r.Tier = kernels.Available()[p.IntN(len(kernels.Available()))]
				got, colours := image.NewPaletted(view, nil), make([]byte, len(wantColours))
				r.Draw(got, p.Scene)
				r.Render(colours, stride, view, p.Scene, e)
				if !bytes.Equal(got.Pix, want.Pix) || !bytes.Equal(colours, wantColours) {
					t.Fatalf("%d workers on %v differ from the painter", r.Workers, r.Tier)
				}
			}
		}
	})
}

func TestLargeFramesMatchAndAllocateNothing(t *testing.T) {
	p, view := newPainter(3), image.Rect(-500, -300, 500, 300)
	for range 20 {
		p.change(t)
	}
	var r scene.Renderer
	e, indices := blit8.NewExpander(palette.Plan9, blit8.RGB565LE), image.NewPaletted(view, nil)
	got, want, sprite := make([]byte, 2000*600), make([]byte, 2000*600), new(scene.Sprite)
	if n := testing.AllocsPerRun(3, func() {
		p.Layer(0).Add(0, sprite)
		r.Draw(indices, p.Scene)
		r.Render(got, 2000, view, p.Scene, e)
		p.Remove(sprite)
	}); n != 0 {
		t.Errorf("a frame allocates %v times", n)
	}
	if e.Expand(want, 2000, indices, nil); !bytes.Equal(got, want) || !bytes.Equal(indices.Pix, p.paint(view).Pix) {
		t.Error("the frame differs from the painter's")
	}
}

func dot(index uint8) *image.Paletted {
	return &image.Paletted{Pix: []uint8{index}, Stride: 1, Rect: image.Rect(0, 0, 1, 1)}
}

func TestSpritesCanBeCopiedAndOverwritten(t *testing.T) {
	s, first, got := scene.New(1, 1), &scene.Sprite{Image: dot(7)}, image.NewPaletted(image.Rect(0, 0, 2, 1), nil)
	s.Layer(0).Add(0, first)
	second := *first
	second.Position.X = 1
	s.Layer(0).Add(0, &second)
	*first = scene.Sprite{Image: dot(5)}
	s.Layer(0).Add(0, first)
	if new(scene.Renderer).Draw(got, s); !bytes.Equal(got.Pix, []byte{5, 7}) {
		t.Errorf("the pixels are %v", got.Pix)
	}
}

func TestMistakesGetAMessageBeforeAnyWrite(t *testing.T) {
	one, atlas := image.Pt(1, 1), image.NewPaletted(image.Rect(0, 0, 4, 2), nil)
	m, out := scene.NewTileMap(atlas, one, image.Pt(3, 2)), make([]byte, 8*8*2)
	render := func(dst []byte, items ...scene.Item) func() {
		return func() {
			s := sceneOf(items...)
			(&scene.Renderer{Workers: 4}).Render(dst, 16, image.Rect(0, 0, 8, 8), s, blit8.NewExpander(palette.Plan9, blit8.RGB565LE))
		}
	}
	for want, mistake := range map[string]func(){
		"0 layers of 1 heights":                func() { scene.New(0, 1) },
		"layer 2 is out of range: there are 2": func() { scene.New(2, 3).Layer(2) },
		"layer 0 is out of range":              func() { new(scene.Scene).Layer(0) },
		"height -1 is out of range":            func() { scene.New(2, 3).Layer(0).Add(-1, m) },
		"the item is nil":                      func() { scene.New(1, 1).Layer(0).Add(0, (*scene.Sprite)(nil)) },
		"tile 8 is out of range: there are 8":  func() { m.Set(0, 0, scene.Tile{Number: 8}) },
		"tile -2 is out of range":              func() { m.Animate(0, 1, 1, -2) },
		"column 3 is out of range":             func() { m.At(3, 0) },
		"row 2 is out of range":                func() { m.Set(0, 2, scene.Tile{}) },
		"at least 1 tick":                      func() { m.Animate(0, 0, 1) },
		"tiles of size (5,1)":                  func() { scene.NewTileMap(atlas, image.Pt(5, 1), one) },
		"tile map of size (65536,65536)":       func() { scene.NewTileMap(atlas, one, image.Pt(65536, 65536)) },
		"the Scene is nil":                     func() { new(scene.Renderer).Draw(atlas, nil) },
		"length 127 and stride 16":             render(out[:127], new(scene.TileMap)),
		"Pix is too short":                     render(out, &scene.Sprite{Image: &image.Paletted{Stride: 1, Rect: image.Rect(0, 0, 1, 1)}}),
		"not made by NewBlend":                 render(out, &scene.Sprite{Image: dot(1), Options: blit8.Options{Blend: new(blit8.Blend)}}),
		"a sprite's position":                  render(out, &scene.Sprite{Image: dot(1), Position: image.Pt(math.MaxInt, 0)}),
	} {
		if message := panicOf(mistake); !strings.Contains(message, want) || slices.Max(out) != 0 {
			t.Errorf("the panic is %q, want one with %q and nothing written", message, want)
		}
	}
}
