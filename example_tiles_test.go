package blit8_test

import (
	"fmt"
	"image"

	"github.com/blit8/blit8"
)

func ExampleDrawTiles() {
	const flipped = 0x80
	layer := &blit8.Tiles[uint8]{
		Places: []uint8{1, 2, 0, 2 | flipped}, Columns: 4, WrapX: true,
		Format: blit8.TileFormat{First: 1, FlipX: flipped}, // 0 is an empty place
		Atlas:  text("~~/|"), TileSize: image.Pt(2, 1),
	}
	frame, scroll := text("............"), image.Pt(1, 0)
	blit8.DrawTiles(frame, image.Point{}, layer, frame.Rect.Add(scroll), nil)
	fmt.Println(string(frame.Pix))
	// Output: ~/|..|/~~/|.
}

func ExampleCutTiles() {
	atlas := blit8.CutTiles(text("ab|cd|ef"), image.Pt(2, 1), 0, 1)
	fmt.Println(atlas.Rect, string(atlas.Pix))
	// Output: (0,0)-(2,3) abcdef
}

func ExampleDrawMany() {
	font, frame := text("ab cd"), text(".......")
	blit8.DrawMany(frame, font, []blit8.Stamp{
		{At: image.Pt(0, 0), Rect: image.Rect(3, 0, 5, 1)},
		{At: image.Pt(4, 0), Rect: image.Rect(0, 0, 2, 1), FlipX: true},
	}, nil)
	fmt.Println(string(frame.Pix))
	// Output: cd..ba.
}

func ExampleFillMany() {
	frame := text(".......")
	blit8.FillMany(frame, []image.Rectangle{image.Rect(1, 0, 2, 1), image.Rect(5, 0, 9, 1)}, '*', nil)
	fmt.Println(string(frame.Pix))
	// Output: .*...**
}

// A console with four colours keeps a table of what each does to each other.
func ExampleLiveBlend() {
	table := []uint8{
		0, 1, 2, 3, // 0 is transparent
		1, 1, 1, 1,
		2, 2, 2, 2,
		3, 3, 3, 3,
	}
	o, row := &blit8.Options{Blend: blit8.LiveBlend(table, 2, 2)}, []uint8{3, 3, 2, 2}
	copy(table[4:], []uint8{0, 0, 1, 2}) // from now on, 1 darkens
	blit8.DrawSpan(row, []uint8{0, 1, 1, 3}, o)
	fmt.Println(row)
	// Output: [3 2 1 3]
}

func ExampleKey_AfterRemap() {
	var remap [256]uint8
	for i := range remap {
		remap[i] = uint8(i)
	}
	remap['a'], remap['c'] = 0, 0
	row := []uint8("....")
	blit8.DrawSpan(row, []uint8("abcd"), &blit8.Options{Remap: &remap, Key: blit8.KeyOf(0).AfterRemap()})
	fmt.Println(string(row))
	// Output: .b.d
}
