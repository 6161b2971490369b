package scene_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color/palette"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"weak"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/scene"
)

// panicOf returns the message that f panics with, or "" if it returns.
func panicOf(f func()) (message string) {
	defer func() {
		if p := recover(); p != nil {
			message = fmt.Sprint(p)
		}
	}()
	f()
	return ""
}

func sceneOf(items ...scene.Item) *scene.Scene {
	s := scene.New(1, 1)
	s.Background = 255
	for _, item := range items {
		s.Layer(0).Add(0, item)
	}
	return s
}

func TestASharedRendererDrawsAWholeFrameOrNothing(t *testing.T) {
	r, s := scene.Renderer{Workers: 2}, sceneOf()
	var group sync.WaitGroup
	for _, side := range []int{20, 300} {
		group.Go(func() {
			pix := make([]uint8, 300*300+100)
			dst := &image.Paletted{Pix: pix[:side*side], Stride: side, Rect: image.Rect(0, 0, side, side)}
			for range 2000 {
				clear(pix)
				want := side * side
				if message := panicOf(func() { r.Draw(dst, s) }); strings.Contains(message, "two goroutines") {
					want = 0
				}
				if got := bytes.Count(pix, []byte{255}); got != want {
					t.Errorf("%d pixels were written, want %d", got, want)
					return
				}
			}
		})
	}
	group.Wait()
	if message := panicOf(func() { r.Draw(dot(0), s) }); message != "" {
		t.Errorf("the next frame panics: %s", message)
	}
}

func TestASceneCannotShowItsDestination(t *testing.T) {
	buffer := image.NewPaletted(image.Rect(0, 0, 600, 30), nil)
	screen := image.Rect(10, 10, 290, 20)
	part := func(r image.Rectangle) *image.Paletted { return buffer.SubImage(r).(*image.Paletted) }
	remapAt := func(x, y int) *[256]uint8 { return (*[256]uint8)(buffer.Pix[buffer.PixOffset(x, y):]) }
	tiles := func(atlas *image.Paletted, whole, own *[256]uint8) scene.Item {
		m := scene.NewTileMap(atlas, image.Pt(4, 4), image.Pt(5, 2))
		m.Set(3, 1, scene.Tile{Remap: own})
		m.Remap, m.WrapX, m.WrapY = whole, true, true
		return m
	}
	sprite := func(m *image.Paletted, r image.Rectangle, remap *[256]uint8) scene.Item {
		return &scene.Sprite{Image: m, Rect: r, Position: screen.Min, Options: blit8.Options{Remap: remap}}
	}
	blended := func(item scene.Item, x, y int) scene.Item {
		b := blit8.LiveBlend(remapAt(x, y)[:], 4, 4)
		if s, ok := item.(*scene.Sprite); ok {
			s.Blend = b
		} else {
			item.(*scene.TileMap).Blend = b
		}
		return item
	}
	art, all := image.NewPaletted(image.Rect(0, 0, 4, 4), nil), image.Rectangle{}
	e := blit8.NewExpander(palette.Plan9, blit8.RGB565LE)
	for i, c := range []struct {
		item    scene.Item
		refused string
	}{
		{sprite(buffer, all, nil), "a sprite's image"},
		{sprite(part(image.Rect(289, 19, 300, 30)), all, nil), "a sprite's image"},
		{sprite(buffer, image.Rect(0, 0, 11, 11), nil), "a sprite's image"},
		{sprite(art, all, remapAt(289, 12)), "a sprite's remap"},
		{tiles(part(image.Rect(0, 0, 12, 12)), nil, nil), "a tile map's atlas"},
		{tiles(art, remapAt(355, 9), nil), "a tile map's remap"},
		{tiles(art, nil, remapAt(100, 19)), "a tile's remap"},
		{blended(sprite(art, all, nil), 289, 12), "a sprite's blend"},
		{blended(tiles(art, nil, nil), 355, 9), "a tile map's blend"},

		{sprite(part(image.Rect(290, 0, 600, 30)), all, nil), ""},
		{sprite(buffer, image.Rect(0, 0, 10, 30), nil), ""},
		{sprite(buffer, image.Rect(0, 20, 600, 30), remapAt(290, 12)), ""},
		{blended(sprite(art, all, nil), 290, 12), ""},
		{&scene.Sprite{Image: buffer, Hidden: true}, ""},
		{&scene.Sprite{Image: buffer, Packed: blit8.Pack(buffer, 1)}, ""},
		{tiles(part(image.Rect(2, 0, 12, 30)), remapAt(354, 9), remapAt(290, 15)), ""},
	} {
		r, s := scene.Renderer{Workers: 2}, sceneOf(c.item)
		for name, frame := range map[string]func(){
			"Draw":   func() { r.Draw(part(screen), s) },
			"Render": func() { r.Render(part(screen).Pix, buffer.Stride, image.Rect(10, 10, 150, 20), s, e) },
		} {
			clear(buffer.Pix)
			want, got := "", panicOf(frame)
			if c.refused != "" {
				want = "scene: " + c.refused + " shares memory with the destination"
			}
			if got != want || got != "" && slices.Max(buffer.Pix) != 0 {
				t.Errorf("case %d: %s panics with %q, want %q and nothing written", i, name, got, want)
			}
		}
	}
}

func TestEverySpriteOfASheetIsKeptFromTheDestination(t *testing.T) {
	sheet := image.NewPaletted(image.Rect(0, 0, 8, 8), nil)
	dst, r := sheet.SubImage(image.Rect(0, 0, 8, 4)).(*image.Paletted), new(scene.Renderer)
	second := &scene.Sprite{Image: sheet, Rect: image.Rect(0, 4, 2, 6)}
	s := sceneOf(&scene.Sprite{Image: sheet, Rect: second.Rect}, second)
	r.Draw(dst, s)
	second.Rect.Min.Y--
	if message := panicOf(func() { r.Draw(dst, s) }); !strings.Contains(message, "shares memory") {
		t.Errorf("the panic is %q", message)
	}
}

func TestARendererKeepsNothingOfTheCallers(t *testing.T) {
	for _, mistake := range []bool{false, true} {
		for _, render := range []bool{false, true} {
			r, view := scene.Renderer{Workers: 2}, image.Rect(0, 0, 64, 64)
			dst, art, remap := image.NewPaletted(view, nil), image.NewPaletted(view, nil), new([256]uint8)
			e, tiles := blit8.NewExpander(palette.Plan9, blit8.RGBA), scene.NewTileMap(art, image.Pt(8, 8), image.Pt(2, 2))
			s := sceneOf(tiles, &scene.Sprite{Image: art, Options: blit8.Options{Remap: remap}}, &scene.Sprite{Image: dst, Hidden: !mistake})
			s.AddLayer(1).Add(0, &scene.Custom{Bounds: view, Draw: func(*image.Paletted, *blit8.Options) {}})
			s.Layer(0).RowScroll, s.Layer(1).Remap = []int{1, 2}, remap
			s.AddLayer(1).Add(0, &scene.Sprite{Image: art})
			s.Layer(2).Affine = [][6]float64{{1, 0, 0, 0, 1, 0}}
			message := panicOf(func() {
				if render {
					r.Render(dst.Pix, 256, image.Rect(0, 0, 64, 16), s, e)
				} else {
					r.Draw(dst, s)
				}
			})
			if mistake != (message != "") {
				t.Fatalf("with mistake %v, the panic is %q", mistake, message)
			}
			held := map[string]func() bool{
				"destination": watch(&dst.Pix[0]), "image": watch(&art.Pix[0]), "remap": watch(remap),
				"expander": watch(e), "tile map": watch(tiles), "scene": watch(s),
			}
			runtime.GC()
			for name, alive := range held {
				if alive() {
					t.Errorf("the %s is kept (Render %v, panic %v)", name, render, mistake)
				}
			}
			if next := dot(0); panicOf(func() { r.Draw(next, sceneOf()) }) != "" || next.Pix[0] != 255 {
				t.Error("the Renderer cannot draw the next frame")
			}
		}
	}
}

func TestACustomItemPanicsOnTheCallersGoroutine(t *testing.T) {
	if runtime.GOARCH == "wasm" {
		t.Skip("there is only one worker")
	}
	r, dst := scene.Renderer{Workers: 2}, image.NewPaletted(image.Rect(0, 0, 8, 8), nil)
	for failing := range int32(2) {
		var calls atomic.Int32
		s := sceneOf(&scene.Custom{Bounds: dst.Rect, Draw: func(*image.Paletted, *blit8.Options) {
			call := calls.Add(1) - 1
			for calls.Load() < 2 { // until each worker has made a call
				runtime.Gosched()
			}
			if call == failing {
				panic("no font")
			}
		}})
		if message := panicOf(func() { r.Draw(dst, s) }); message != "no font" {
			t.Errorf("the panic is %q", message)
		}
	}
	if message := panicOf(func() { r.Draw(dst, sceneOf()) }); message != "" {
		t.Errorf("the next frame panics: %s", message)
	}
}

// watch returns a function that reports whether *p has yet to be collected.
func watch[T any](p *T) func() bool {
	w := weak.Make(p)
	return func() bool { return w.Value() != nil }
}

func TestMovingSpritesAllocateNothing(t *testing.T) {
	view := image.Rect(0, 0, 1500, 1000)
	s, _ := crowd(view, 3000, 4)
	dst, colours, e := image.NewPaletted(view, nil), make([]byte, 3000*1000), blit8.NewExpander(palette.Plan9, blit8.RGB565LE)
	for workers := 1; workers <= 2; workers++ {
		r := scene.Renderer{Workers: workers}
		frame := func() {
			s.Layer(0).Scroll.Y = (s.Layer(0).Scroll.Y + 1) % 8
			r.Draw(dst, s)
			r.Render(colours, 3000, view, s, e)
			runtime.Gosched() // lets helpers end, so that Go reuses their goroutines
		}
		if n := testing.AllocsPerRun(20, frame); n != 0 {
			t.Errorf("a frame with %d workers allocates %v times", workers, n)
		}
	}
}

func TestTilesKeepTheirRemapsAndLetGoOfOthers(t *testing.T) {
	m, r := scene.NewTileMap(dot(1), image.Pt(1, 1), image.Pt(8, 1)), rand.New(rand.NewPCG(1, 2))
	first := new([256]uint8)
	m.Set(0, 0, scene.Tile{Remap: first})
	alive, want := watch(first), [8]scene.Tile{}
	for column := range want {
		m.Set(column, 0, want[column])
	}
	if runtime.GC(); alive() {
		t.Error("a remap that no tile has is kept")
	}
	for range 20000 {
		column := r.IntN(len(want))
		want[column].Remap = []*[256]uint8{nil, new([256]uint8), want[r.IntN(len(want))].Remap}[r.IntN(3)]
		m.Set(column, 0, want[column])
		for column := range want {
			if got := m.At(column, 0); got != want[column] {
				t.Fatalf("column %d has remap %p, want %p", column, got.Remap, want[column].Remap)
			}
		}
	}
}

func TestRemapLimits(t *testing.T) {
	for tiles, limit := range map[int]int{262143: 2047, 131071: 4095, 65535: 8191} {
		m := scene.NewTileMap(image.NewPaletted(image.Rect(0, 0, tiles, 1), nil), image.Pt(1, 1), image.Pt(limit+1, 1))
		set := func(column int) {
			tile := scene.Tile{Number: tiles - 1, FlipX: column%2 == 0, FlipY: column%3 == 0, Remap: new([256]uint8)}
			if m.Set(column, 0, tile); m.At(column, 0) != tile {
				t.Fatalf("with %d tiles, column %d does not hold what was set", tiles, column)
			}
		}
		for column := range limit {
			set(column)
		}
		set(0) // takes the number of the remap that it replaces
		m.Set(limit, 0, m.At(1, 0))
		want := fmt.Sprintf("at most %d different remaps", limit)
		if message := panicOf(func() { set(limit) }); !strings.Contains(message, want) || m.At(limit, 0) != m.At(1, 0) {
			t.Errorf("the panic is %q, want one with %q and no change", message, want)
		}
	}
}
