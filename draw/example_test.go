package draw_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io/fs"
	"log"
	"slices"
	"testing/fstest"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/draw"
	"github.com/blit8/blit8/internal/pictures"
	"github.com/blit8/blit8/tables"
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

// From a folder of PNG files to a drawn frame.
func ExampleMakePalette() {
	var art []image.Image
	names, _ := fs.Glob(folder, "*.png")
	for _, name := range names {
		data, err := fs.ReadFile(folder, name)
		if err != nil {
			log.Fatal(err)
		}
		m, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			log.Fatal(err)
		}
		art = append(art, m)
	}

	key := blit8.KeyOf(0)
	palette, err := draw.MakePalette(slices.Values(art), &draw.PaletteOptions{Key: key, Effects: 0.25})
	if err != nil {
		log.Fatal(err)
	}
	sprites := map[string]*image.Paletted{}
	for i, m := range art {
		if sprites[names[i]], err = draw.Convert(m, palette, &draw.ConvertOptions{Key: key}); err != nil {
			log.Fatal(err)
		}
	}
	builder, err := tables.NewBuilder(palette)
	if err != nil {
		log.Fatal(err)
	}
	effects, expander := builder.Effects(16), blit8.NewExpander(palette, blit8.RGB565LE)
	frame, screen := image.NewPaletted(image.Rect(0, 0, 320, 200), palette), make([]byte, 2*320*200)

	// Each frame:
	hills, ghost := sprites["hills.png"], sprites["ghost.png"]
	blit8.Draw(frame, image.Point{}, hills, hills.Rect, nil)
	blit8.Draw(frame, image.Pt(100, 80), ghost, ghost.Rect, &blit8.Options{Key: key, Blend: effects.Alpha[8]})
	expander.Expand(screen, 2*320, frame, nil)

	fmt.Println(len(palette), "entries; the ghost shows:", frame.ColorIndexAt(108, 88) != hills.ColorIndexAt(108, 88))
	// Output: 256 entries; the ghost shows: true
}

// folder stands in for os.DirFS("art").
var folder = fstest.MapFS{"hills.png": pngFile(pictures.Painted(320, 200)), "ghost.png": pngFile(pictures.PixelArt(16, 16))}

func pngFile(m image.Image) *fstest.MapFile {
	var file bytes.Buffer
	if err := png.Encode(&file, m); err != nil {
		log.Fatal(err)
	}
	return &fstest.MapFile{Data: file.Bytes()}
}

func ExampleAdaptive() {
	var file bytes.Buffer
	options := &gif.Options{NumColors: 64, Quantizer: draw.Adaptive, Drawer: draw.Ordered}
	if err := gif.Encode(&file, pictures.Painted(320, 200), options); err != nil {
		log.Fatal(err)
	}
	config, err := gif.DecodeConfig(&file)
	fmt.Println(len(config.ColorModel.(color.Palette)), err)
	// Output: 64 <nil>
}
