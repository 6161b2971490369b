package blit8_test

import (
	"fmt"
	"image"
	"image/color"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
	"github.com/blit8/blit8/tables"
)

// A frame: fill, draw a translucent keyed sprite, and expand for the display.
func Example() {
	palette := tables.DefaultPalette()
	builder, err := tables.NewBuilder(palette)
	if err != nil {
		panic(err)
	}
	effects, expander := builder.Effects(16), blit8.NewExpander(palette, blit8.RGB565LE)

	const white, red, key = 0xff, 0xe0, tables.DefaultKey
	sprite := &image.Paletted{Pix: []uint8{white, key, white}, Stride: 3, Rect: image.Rect(0, 0, 3, 1)}
	frame, screen := image.NewPaletted(image.Rect(0, 0, 4, 1), palette), make([]byte, 2*4)

	blit8.Fill(frame, frame.Rect, red, nil)
	blit8.Draw(frame, image.Pt(1, 0), sprite, sprite.Rect, &blit8.Options{Key: blit8.KeyOf(key), Blend: effects.Alpha[8]})
	expander.Expand(screen, len(screen), frame, nil)
	fmt.Printf("%x\n", screen)
	// Output: e0e0f4f4e0e0f4f4
}

func ExampleDrawSpan() {
	row := []uint8("........")
	blit8.DrawSpan(row[2:], []uint8("ab c"), &blit8.Options{Key: blit8.KeyOf(' '), FlipX: true})
	fmt.Println(string(row))
	// Output: ..c.ba..
}

// text wraps one row of characters as an image.
func text(s string) *image.Paletted {
	return &image.Paletted{Pix: []uint8(s), Stride: len(s), Rect: image.Rect(0, 0, len(s), 1)}
}

func ExampleView() {
	frame := text("........")
	window := blit8.View(frame, image.Rect(2, 0, 5, 1))
	blit8.Draw(&window, image.Pt(1, 0), text("abcdef"), frame.Rect, nil)
	fmt.Println(string(frame.Pix))
	// Output: ..bcd...
}

func ExampleStretch() {
	frame, sprite := text("........"), text("abc")
	blit8.Stretch(frame, image.Rect(1, 0, 7, 1), sprite, sprite.Rect, nil)
	fmt.Println(string(frame.Pix))
	// Output: .aabbcc.
}

func ExamplePack() {
	frame, packed := text("........"), blit8.Pack(text("a  bc"), ' ')
	blit8.DrawPacked(frame, image.Pt(1, 0), packed, packed.Bounds(), nil)
	fmt.Println(string(frame.Pix))
	// Output: .a..bc..
}

func ExampleNewBlend() {
	var brighter [256][256]uint8
	for src := range 256 {
		for dst := range 256 {
			brighter[src][dst] = uint8(max(src, dst))
		}
	}
	row := []uint8{1, 5, 9}
	blit8.DrawSpan(row, []uint8{4, 4, 4}, &blit8.Options{Blend: blit8.NewBlend(&brighter)})
	fmt.Println(row)
	// Output: [4 5 9]
}

// Per-pixel lighting, with four light levels.
func ExampleLookup() {
	builder, err := tables.NewBuilder(color.Palette{color.Gray{0}, color.Gray{85}, color.Gray{170}, color.Gray{255}})
	if err != nil {
		panic(err)
	}
	darkness, texture, lit := []uint8{0, 1, 2, 3}, []uint8{3, 3, 3, 3}, make([]uint8, 4)
	blit8.Lookup(lit, darkness, texture, builder.Ramp(color.Black, 4), kernels.Auto)
	fmt.Println(lit)
	// Output: [3 2 1 0]
}

// Palette cycling changes the colours and leaves the indices alone.
func ExampleExpander_SetColors() {
	e, frame, screen := blit8.NewExpander(nil, blit8.RGBA), text("\x00\x01"), make([]byte, 8)
	colors := []color.RGBA{{R: 0xff, A: 0xff}, {B: 0xff, A: 0xff}}
	for range 2 {
		e.SetColors(0, colors)
		e.Expand(screen, len(screen), frame, nil)
		fmt.Printf("%x\n", screen)
		colors[0], colors[1] = colors[1], colors[0]
	}
	// Output:
	// ff0000ff0000ffff
	// 0000ffffff0000ff
}

func ExampleExpander_Expand16() {
	screen := make([]uint16, 4*2)
	e := blit8.NewExpander(tables.DefaultPalette(), blit8.RGB565LE)
	e.Expand16(screen, 4, text("\x12\xab"), &blit8.ExpandOptions{Scale: 2})
	fmt.Printf("%x\n", screen)
	// Output: [1212 1212 abab abab 1212 1212 abab abab]
}

func ExampleMatcher() {
	m, nearest := blit8.NewMatcher(color.Palette{color.Black, color.White}), make([]uint8, 2)
	m.Match(nearest, []uint8{200, 200, 90, 255, 20, 90, 20, 255}, kernels.Auto)
	fmt.Println(nearest)
	// Output: [1 0]
}
