package scene_test

import (
	"fmt"
	"image"
	"image/color/palette"
	"math/rand/v2"
	"testing"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/scene"
)

// crowd scatters 16×16 sprites over a view. Each has one of some images, at random.
func crowd(view image.Rectangle, count, images int) (*scene.Scene, []*scene.Sprite) {
	p := &painter{Rand: rand.New(rand.NewPCG(1, 2))}
	var pictures []*image.Paletted
	for range images {
		pictures = append(pictures, p.image(image.Pt(16, 16)))
	}
	s, sprites := scene.New(1, 1), make([]*scene.Sprite, count)
	for i := range sprites {
		at := image.Pt(p.IntN(view.Dx()), p.IntN(view.Dy()))
		sprites[i] = &scene.Sprite{Image: pictures[p.IntN(images)], Position: at, Options: blit8.Options{Key: blit8.KeyOf(0)}}
		s.Layer(0).Add(0, sprites[i])
	}
	return s, sprites
}

// BenchmarkSprites sets a Renderer beside a loop of Draw that makes the same frame.
func BenchmarkSprites(b *testing.B) {
	for _, c := range []struct{ width, height, count, images int }{
		{64, 64, 4, 8}, {320, 200, 100, 8}, {320, 200, 100, 1000}, {640, 480, 500, 8},
		{6000, 6000, 120000, 8}, {6000, 6000, 120000, 2000},
	} {
		b.Run(fmt.Sprintf("%dx%d/%d sprites/%d images", c.width, c.height, c.count, c.images), func(b *testing.B) {
			view := image.Rect(0, 0, c.width, c.height)
			s, sprites := crowd(view, c.count, c.images)
			dst, colours, e := image.NewPaletted(view, nil), make([]byte, 2*c.width*c.height), blit8.NewExpander(palette.Plan9, blit8.RGB565LE)
			loop := func() {
				blit8.Fill(dst, view, 0, nil)
				for _, sprite := range sprites {
					blit8.Draw(dst, sprite.Position, sprite.Image, sprite.Image.Rect, &sprite.Options)
				}
			}
			measure := func(name string, frame func()) {
				b.Run(name, func(b *testing.B) {
					for frame(); b.Loop(); {
						frame()
					}
				})
			}
			measure("Draw/loop", loop)
			measure("Render/loop", func() { loop(); e.Expand(colours, 2*c.width, dst, nil) })
			for workers := 1; workers <= 2; workers++ {
				r := scene.Renderer{Workers: workers}
				measure(fmt.Sprint("Draw/workers=", workers), func() { r.Draw(dst, s) })
				measure(fmt.Sprint("Render/workers=", workers), func() { r.Render(colours, 2*c.width, view, s, e) })
			}
		})
	}
}

// BenchmarkSet gives a tile one new remap after another, while others are in use.
func BenchmarkSet(b *testing.B) {
	for _, inUse := range []int{0, 4000} {
		b.Run(fmt.Sprint(inUse, " remaps"), func(b *testing.B) {
			m, remaps := scene.NewTileMap(dot(1), image.Pt(1, 1), image.Pt(inUse+1, 1)), make([][256]uint8, 64)
			for column := range inUse {
				m.Set(column, 0, scene.Tile{Remap: new([256]uint8)})
			}
			for i := 0; b.Loop(); i++ {
				m.Set(inUse, 0, scene.Tile{Remap: &remaps[i%len(remaps)]})
			}
		})
	}
}
