package draw_test

import (
	"fmt"
	"image"
	"image/color"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/draw"
)

// The key's own colour, in an opaque pixel, goes to the next nearest entry.
func ExampleConvert() {
	magenta := color.RGBA{255, 0, 255, 255}
	src := image.NewNRGBA(image.Rect(0, 0, 3, 1))
	src.Set(0, 0, magenta)
	src.Set(2, 0, color.Black)

	sprite, err := draw.Convert(src, color.Palette{magenta, color.Black, color.White}, &draw.ConvertOptions{Key: blit8.KeyOf(0)})
	fmt.Println(sprite.Pix, err)
	// Output: [2 0 1] <nil>
}

// Art without an alpha channel can mark its background with a colour.
func ExampleConvert_markedBackground() {
	magenta := color.RGBA{255, 0, 255, 255}
	src := image.NewRGBA(image.Rect(0, 0, 2, 1))
	src.Set(0, 0, magenta)
	src.Set(1, 0, color.White)

	sprite, err := draw.Convert(src, color.Palette{color.Black, color.White}, &draw.ConvertOptions{Key: blit8.KeyOf(2), Transparent: magenta})
	fmt.Println(sprite.Pix, err)
	// Output: [2 1] <nil>
}
