package tables_test

import (
	"fmt"
	"image/color"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/tables"
)

func ExampleBuilder_Mix() {
	yellow, cyan, green := color.RGBA{255, 255, 0, 255}, color.RGBA{0, 255, 255, 255}, color.RGBA{0, 230, 0, 255}
	b, err := tables.NewBuilder(color.Palette{yellow, cyan, green})
	if err != nil {
		panic(err)
	}
	darken := blit8.NewBlend(b.Mix(func(src, dst color.RGBA) color.RGBA {
		return color.RGBA{R: min(src.R, dst.R), G: min(src.G, dst.G), B: min(src.B, dst.B)}
	}))
	fmt.Println("yellow over cyan is index", darken.At(0, 1))
	// Output: yellow over cyan is index 2
}
