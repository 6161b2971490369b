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

// noise returns bytes that differ from their neighbours.
func noise(n int) []uint8 {
	pix := make([]uint8, n)
	rand.NewChaCha8([32]byte{}).Read(pix)
	return pix
}

func FuzzScene(f *testing.F) {
	for seed := range uint64(150) {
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
			r.Scale = p.IntN(4)
			size, o := view.Size().Mul(max(r.Scale, 1)), blit8.ExpandOptions{Scale: r.Scale}
			want, stride := p.paint(view, nil), 4*size.X+p.IntN(5)
			before := noise(stride * size.Y)
			wantColours := slices.Clone(before)
			if p.Overlay {
				o.Key = blit8.KeyOf(p.Background)
			}
			if e.Expand(wantColours, stride, want, &o); p.Overlay {
				want = p.paint(view, before)
			}
			for _, r.Workers = range []int{0, 2, 3, 100} {
				r.Tier = kernels.Available()[p.IntN(len(kernels.Available()))]
				got, colours := image.NewPaletted(view, nil), slices.Clone(before)
				copy(got.Pix, before)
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
	for seed := range uint64(8) {
		if seed < 2 || !testing.Short() {
			testLargeFrame(t, seed)
		}
	}
}

func testLargeFrame(t *testing.T, seed uint64) {
	p, view := newPainter(seed), image.Rect(-500, -300, 500, 300)
	for range 20 {
		p.change(t)
	}
	p.Overlay = false
	var r scene.Renderer
	e, indices := blit8.NewExpander(palette.Plan9, blit8.RGB565LE), image.NewPaletted(view, nil)
	got, want, sprite := make([]byte, 2000*600), make([]byte, 2000*600), new(scene.Sprite)
	if n := testing.AllocsPerRun(3, func() {
		p.Layer(0).Add(0, sprite)
		r.Draw(indices, p.Scene)
		r.Render(got, 2000, view, p.Scene, e)
		p.Remove(sprite)
	}); n != 0 {
		t.Errorf("seed %d: a frame allocates %v times", seed, n)
	}
	if e.Expand(want, 2000, indices, nil); !bytes.Equal(got, want) || !bytes.Equal(indices.Pix, p.paint(view, nil).Pix) {
		t.Errorf("seed %d: the frame differs from the painter's", seed)
	}
}

func TestMapsOfAnySizeInAffineLayers(t *testing.T) {
	p, view := newPainter(1), image.Rect(-300, 0, 400, 150)
	for _, columns := range []int{3, 300} {
		m := scene.NewTileMap(p.image(image.Pt(64, 64)), image.Pt(8, 8), image.Pt(columns, columns))
		for i := range columns * columns {
			m.Set(i%columns, i/columns, scene.Tile{Number: p.IntN(64), FlipX: p.sometimes(), Diagonal: p.sometimes()})
		}
		m.WrapX, m.WrapY = true, true
		s, whole := sceneOf(m), image.NewPaletted(image.Rect(0, 0, 8*columns, 8*columns), nil)
		r := scene.Renderer{Workers: 2}
		r.Draw(whole, s)
		for _, step := range []float64{0.125, 3, 6, 40, 20000} {
			matrix, got := [6]float64{step, -0.75 * step, 5, 0.625 * step, step, -7}, image.NewPaletted(view, nil)
			s.Layer(0).Affine = [][6]float64{matrix}
			r.Draw(got, s)
			for i, index := range got.Pix {
				at := view.Min.Add(image.Pt(i%got.Stride, i/got.Stride))
				if from := mapped(matrix, at).Mod(whole.Rect); index != whole.ColorIndexAt(from.X, from.Y) {
					t.Fatalf("with %d columns and steps of %v, pixel %v is wrong", columns, step, at)
				}
			}
		}
	}
}

func TestSpritesWithExtremeMatrices(t *testing.T) {
	for matrix, want := range map[*[6]float64]uint8{
		{}: 255, {math.NaN(), 0, 0, 0, 1, 0}: 255, {math.Inf(1), 0, math.Inf(-1), 0, 1, 0}: 255, {1, 0, 1e300, 0, 1, 0}: 255,
		{1e30, 0, -5e29, 0, 1e30, -5e29}: 7,
	} {
		for _, alpha := range []*image.Alpha{nil, {Pix: []uint8{255}, Stride: 1, Rect: dot(0).Rect}} {
			got := image.NewPaletted(image.Rect(-9, -9, 300, 40), nil)
			new(scene.Renderer).Draw(got, sceneOf(&scene.Sprite{Image: dot(7), Matrix: matrix, Alpha: alpha, Levels: levels}))
			if slices.Min(got.Pix) != want || slices.Max(got.Pix) != want {
				t.Errorf("%v gives indices from %d to %d, want %d", *matrix, slices.Min(got.Pix), slices.Max(got.Pix), want)
			}
		}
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
	m, out := scene.NewTileMap(atlas, one, image.Pt(3, 2)), make([]byte, 8*8*2, 256)
	render := func(dst []byte, items ...scene.Item) func() {
		return func() {
			s := sceneOf(items...)
			(&scene.Renderer{Workers: 4}).Render(dst, 16, image.Rect(0, 0, 8, 8), s, blit8.NewExpander(palette.Plan9, blit8.RGB565LE))
		}
	}
	layer := func(l scene.Layer) func() {
		return func() {
			s := sceneOf(&scene.Sprite{Image: dot(1)})
			front := s.AddLayer(1)
			front.RowScroll, front.Affine, front.Remap = l.RowScroll, l.Affine, l.Remap
			new(scene.Renderer).Draw(&image.Paletted{Pix: out, Stride: 8, Rect: image.Rect(0, 0, 8, 8)}, s)
		}
	}
	scaled := func(scale int) func() {
		return func() {
			(&scene.Renderer{Scale: scale}).Render(out, 16, image.Rect(0, 0, 4, 5), sceneOf(), new(blit8.Expander))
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
		"a layer of 0 heights":                 func() { new(scene.Scene).AddLayer(0) },
		"this frame has 2":                     func() { m.AnimateFrames(0, scene.Frame{Ticks: math.MaxInt - 1}, scene.Frame{Ticks: 2}) },
		"a row's scroll":                       layer(scene.Layer{RowScroll: []int{0, math.MinInt}}),
		"of row 1 must be finite":              layer(scene.Layer{Affine: [][6]float64{{1}, {1, math.NaN()}}}),
		"step by at most 32767":                layer(scene.Layer{Affine: [][6]float64{{32768}}}),
		"keep within":                          layer(scene.Layer{Affine: [][6]float64{{1, 0, 1e9}}}),
		"a layer's remap shares memory":        layer(scene.Layer{Remap: (*[256]uint8)(out[:256])}),
		"at Scale -1":                          scaled(-1),
		"cannot show a view of size (4,5)":     scaled(math.MaxInt / 4),
		"too little for 10 rows of 16 bytes":   scaled(2),
		"an Alpha but no Levels":               render(out, &scene.Sprite{Image: dot(1), Alpha: image.NewAlpha(atlas.Rect)}),
		"not made by NewLevels":                render(out, &scene.Sprite{Image: dot(1), Alpha: image.NewAlpha(atlas.Rect), Levels: new(blit8.Levels)}),
		"length 0, for 2 rows":                 render(out, &scene.Sprite{Image: dot(1), Alpha: &image.Alpha{Stride: 4, Rect: atlas.Rect}, Levels: levels}),
		"a sprite's alpha shares memory":       render(out, &scene.Sprite{Image: dot(1), Alpha: &image.Alpha{Pix: out, Stride: 4, Rect: atlas.Rect}, Levels: levels}),
		"a custom item's corner":               render(out, &scene.Custom{Bounds: image.Rect(0, 0, math.MaxInt, 1), Draw: func(*image.Paletted, *blit8.Options) {}}),
		"a sprite's corner":                    render(out, &scene.Sprite{Image: atlas}, &scene.Sprite{Image: atlas, Rect: image.Rect(0, 0, math.MaxInt, 1)}),
		"a sprite's position":                  render(out, &scene.Sprite{Image: dot(1), Position: image.Pt(math.MaxInt, 0)}),
	} {
		if message := panicOf(mistake); !strings.Contains(message, want) || slices.Max(out) != 0 {
			t.Errorf("the panic is %q, want one with %q and nothing written", message, want)
		}
	}
}

// Such a map cannot scroll its own rows, because it would animate all the places between them.
func TestAnAnimatedMapWhoseRowsLieFarApart(t *testing.T) {
	atlas := &image.Paletted{Pix: []uint8{1, 1, 2, 2, 3, 3}, Stride: 1, Rect: image.Rect(0, 0, 1, 6)}
	s, m := scene.New(1, 1), scene.NewTileMap(atlas, image.Pt(1, 2), image.Pt(10_000, 1))
	m.Set(0, 0, scene.Tile{Number: 2})
	m.Set(9001, 0, scene.Tile{Number: 0})
	m.Animate(0, 1, 1)
	s.Layer(0).Add(0, m)
	s.Layer(0).RowScroll = []int{0, 9000}
	frame := image.NewPaletted(image.Rect(0, 0, 2, 2), nil)
	if new(scene.Renderer).Draw(frame, s); !bytes.Equal(frame.Pix, []uint8{3, 0, 0, 2}) {
		t.Errorf("the pixels are %v", frame.Pix)
	}
}
