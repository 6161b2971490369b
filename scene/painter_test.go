package scene_test

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/blit8/blit8"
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

	layer, height int // of the last change
}

// A figure is an item, and the index that it leaves at a point of its layer.
type figure struct {
	item  scene.Item
	paint func(p image.Point, layerRemap *[256]uint8, under uint8) uint8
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
		t[i] = uint8(min(p.IntN(9), 1) * p.IntN(256)) // often the key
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
	if p.IntN(5) == 0 {
		o.Key = o.Key.AfterRemap()
	}
	if p.sometimes() {
		o.Blend = p.blend
	}
	return o
}

// flipped returns the point of the part r that shows at a point measured from its corner.
func flipped(r image.Rectangle, at image.Point, o blit8.Options) image.Point {
	if o.FlipX {
		at.X = r.Dx() - 1 - at.X
	}
	if o.FlipY {
		at.Y = r.Dy() - 1 - at.Y
	}
	return at.Add(r.Min)
}

// apply returns what pixel at of the part r of m leaves over under, and whether it shows.
func (p *painter) apply(m *image.Paletted, r image.Rectangle, at image.Point, o blit8.Options, layerRemap *[256]uint8, under uint8) (uint8, bool) {
	at = flipped(r, at, o)
	s := m.ColorIndexAt(at.X, at.Y)
	if !at.In(r) || !at.In(m.Rect) || o.Key == blit8.KeyOf(s) {
		return under, false
	}
	if o.Remap != nil {
		s = o.Remap[s]
	}
	if o.Key == blit8.KeyOf(s).AfterRemap() {
		return under, false
	}
	if layerRemap != nil {
		s = layerRemap[s]
	}
	if o.Blend != nil {
		s = p.table[s][under]
	}
	return s, true
}

// eighths returns a multiple of 1/8, with which floating point is exact.
func (p *painter) eighths(reach int) float64 { return float64(p.IntN(16*reach+1)-8*reach) / 8 }

// mapped returns the pixel that a matrix takes a pixel's centre to.
func mapped(m [6]float64, at image.Point) image.Point {
	x, y := float64(at.X)+0.5, float64(at.Y)+0.5
	return image.Pt(int(math.Floor(m[0]*x+m[1]*y+m[2])), int(math.Floor(m[3]*x+m[4]*y+m[5])))
}

// invertible returns a matrix and its inverse, both exact.
func (p *painter) invertible() (m *[6]float64, inverse [6]float64) {
	a, b, scale, x, y := p.eighths(2), p.eighths(2), []float64{0.5, 1, -1, 2}[p.IntN(4)], p.eighths(20), p.eighths(20)
	m = &[6]float64{scale * (1 + a*b), scale * a, x, scale * b, scale, y}
	i := [4]float64{1 / scale, -a / scale, -b / scale, (1 + a*b) / scale}
	return m, [6]float64{i[0], i[1], -i[0]*x - i[1]*y, i[2], i[3], -i[2]*x - i[3]*y}
}

// levels has three steps, so that no alpha is halfway between two.
var levels = blit8.NewLevels(3, func(level int) *[256][256]uint8 {
	t := new([256][256]uint8)
	for i := range 1 << 16 {
		t[i>>8][i&255] = uint8(i>>8*3 + i*5 + level)
	}
	return t
})

func (p *painter) sprite() *figure {
	m := p.image(image.Pt(p.IntN(70), p.IntN(40)))
	s, r := &scene.Sprite{Image: m, Position: p.point(50), Options: p.options(), Hidden: p.IntN(9) == 0}, m.Rect
	if last := len(p.all) - 1; last >= 0 && !p.sometimes() { // it may then share a style
		if other, ok := p.all[last].item.(*scene.Sprite); ok && other.Image != nil {
			m, r, s.Image, s.Key, s.Remap, s.Blend = other.Image, other.Image.Rect, other.Image, other.Key, other.Remap, other.Blend
		}
	}
	if p.sometimes() {
		r = image.Rect(1, 2, 2+p.IntN(50), 3+p.IntN(30))
		s.Rect = r
	}
	o, inverse := s.Options, [6]float64{1, 0, 0, 0, 1, 0}
	if p.sometimes() {
		key := uint8(p.IntN(2) * p.IntN(256))
		s.Image, s.Packed, o.Key = nil, blit8.Pack(m, key), blit8.KeyOf(key)
	}
	if p.sometimes() {
		s.Matrix, inverse = p.invertible()
	}
	if p.sometimes() {
		plane := p.image(m.Rect.Size())
		s.Alpha, s.Levels = &image.Alpha{Pix: plane.Pix, Stride: plane.Stride, Rect: plane.Rect}, levels
	}
	return &figure{s, func(at image.Point, layerRemap *[256]uint8, under uint8) uint8 {
		at, level := mapped(inverse, at.Sub(s.Position)), 3
		if from := flipped(r, at, o); s.Alpha != nil {
			level = (3*int(s.Alpha.AlphaAt(from.X, from.Y).A) + 127) / 255
		}
		switch index, shows := p.apply(m, r, at, o, layerRemap, under); {
		case s.Hidden || !shows || level == 0:
			return under
		case level < 3:
			return levels.Blend(level).At(index, under)
		default:
			return index
		}
	}}
}

// custom returns an item that draws an image, and that its bounds may cut.
func (p *painter) custom() *figure {
	m, corner, own := p.image(image.Pt(p.IntN(70), p.IntN(40))), p.point(50), p.options()
	own.Remap = nil
	c := &scene.Custom{Bounds: image.Rect(0, 0, p.IntN(70), p.IntN(40)).Add(corner).Add(p.point(9)), Hidden: p.IntN(9) == 0}
	c.Draw = func(dst *image.Paletted, o *blit8.Options) {
		o.Key, o.FlipX, o.FlipY, o.Blend = blit8.KeyOf(0), own.FlipX, own.FlipY, own.Blend
		blit8.Draw(dst, corner, m, m.Rect, o)
	}
	own.Key = blit8.KeyOf(0)
	return &figure{c, func(at image.Point, layerRemap *[256]uint8, under uint8) uint8 {
		if !c.Hidden && at.In(c.Bounds) {
			under, _ = p.apply(m, m.Rect, at.Sub(corner), own, layerRemap, under)
		}
		return under
	}}
}

// restyle gives a layer new options.
func (p *painter) restyle(l *scene.Layer) {
	l.Hidden, l.Scroll, l.RowScroll, l.Affine, l.Remap = p.IntN(6) == 0, p.point(30), nil, nil, nil
	if p.sometimes() {
		l.Remap = p.remap()
	}
	if reach, slope := []int{1, 9, 70, 900, 90000}[p.IntN(5)], p.IntN(2)*p.IntN(9); p.IntN(2) == 0 {
		for y := range 1 + p.IntN(200) {
			l.RowScroll = append(l.RowScroll, slope*y+p.point(reach).X)
		}
	}
	if step := []int{1, 1, 2, 12, 300}[p.IntN(5)]; p.sometimes() {
		l.Affine = make([][6]float64, 1+p.IntN(2)*p.IntN(50))
		for y := range l.Affine {
			if p.IntN(12) != 0 {
				l.Affine[y] = [6]float64{p.eighths(step), p.eighths(step), p.eighths(30), p.eighths(step), p.eighths(step), p.eighths(30)}
			}
		}
	}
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
	solid, banked := p.IntN(4) == 0, p.IntN(2) == 0
	if solid {
		m.WrapX, m.WrapY = true, !p.sometimes()
	}
	for range 2 * size.X * size.Y {
		at, own := image.Pt(p.IntN(size.X), p.IntN(size.Y)), p.options()
		if !banked {
			own.Remap = nil
		}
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
	} else if p.sometimes() {
		frames = []int{4, 4, 2}
		m.AnimateFrames(1, scene.Frame{Number: 4, Ticks: 8}, scene.Frame{Number: 2, Ticks: 4})
	}
	m.Animate(2, 1)

	return &figure{m, func(at image.Point, layerRemap *[256]uint8, under uint8) uint8 {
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
		index, _ := p.apply(atlas, r, at, o, layerRemap, under)
		return index
	}}
}

// change adds, moves or removes an item, or changes a layer.
func (p *painter) change(t *testing.T) {
	if p.IntN(2) == 0 { // otherwise the next item follows the last
		p.layer, p.height = p.IntN(p.Layers()), p.IntN(p.Layer(0).Heights())
	}
	layer, height := p.layer, p.height
	var f *figure
	switch choice := p.IntN(13) - 3; {
	case choice < 0:
		p.restyle(p.Layer(layer))
		p.Time, p.Background, p.Overlay = p.IntN(99)-50, uint8(p.Uint32()), p.sometimes()
		return
	case choice == 0:
		f = p.custom()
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

// paint returns the frame. It starts from the background unless start is given.
func (p *painter) paint(view image.Rectangle, start []uint8) *image.Paletted {
	m := image.NewPaletted(view, nil)
	for i := copy(m.Pix, start); i < len(m.Pix); i++ {
		m.Pix[i] = p.Background
	}
	for n, heights := range p.order {
		l, figures := p.Layer(n), slices.Concat(heights...)
		for i := 0; i < len(m.Pix) && !l.Hidden; i++ {
			at := view.Min.Add(image.Pt(i%m.Stride, i/m.Stride))
			if l.RowScroll != nil {
				at.X += l.RowScroll[modulo(at.Y, len(l.RowScroll))]
			}
			if l.Affine != nil {
				matrix := l.Affine[modulo(at.Y, len(l.Affine))]
				if at = mapped(matrix, at); matrix == [6]float64{} {
					continue
				}
			}
			for _, f := range figures {
				m.Pix[i] = f.paint(at.Add(l.Scroll), l.Remap, m.Pix[i])
			}
		}
	}
	return m
}
