package scene_test

import (
	"fmt"
	"image"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/scene"
)

// The indices here are characters, so that the frame can be printed.
func Example() {
	picture := func(s string) *image.Paletted {
		return &image.Paletted{Pix: []uint8(s), Stride: len(s), Rect: image.Rect(0, 0, len(s), 1)}
	}
	s := scene.New(2, 1)

	ground := scene.NewTileMap(picture("..~-"), image.Pt(2, 1), image.Pt(2, 1))
	ground.Set(0, 0, scene.Tile{Number: 0})
	ground.Set(1, 0, scene.Tile{Number: 1})
	ground.WrapX = true
	s.Layer(0).Add(0, ground)

	hero := &scene.Sprite{Image: picture("o k"), Position: image.Pt(3, 0)}
	hero.Key = blit8.KeyOf(' ')
	s.Layer(1).Add(0, hero)

	var r scene.Renderer
	frame := image.NewPaletted(image.Rect(0, 0, 10, 1), nil)
	for range 2 {
		r.Draw(frame, s)
		fmt.Println(string(frame.Pix))
		s.Layer(0).Scroll.X++
	}
	// Output:
	// ..~o.k~-..
	// .~-o.k-..~
}
