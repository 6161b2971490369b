package blit8_test

import (
	"fmt"
	"image"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
	"github.com/blit8/blit8/tables"
)

// In the default palette, indices 0 to 7 run from black to green.
func ExampleDrawSoft() {
	builder, _ := tables.NewBuilder(tables.DefaultPalette())
	frame, glow := text("\x00\x00\x00\x00\x00"), text("\x07\x07\x07\x07\x07")
	alpha := &image.Alpha{Pix: []uint8{0, 64, 128, 192, 255}, Stride: 5, Rect: glow.Rect}
	blit8.DrawSoft(frame, image.Point{}, glow, glow.Rect, alpha, builder.Effects(16).Soft, nil)
	fmt.Println(frame.Pix)
	// Output: [0 2 4 5 7]
}

// A font.Face returns r, alpha and ap for each glyph.
func ExampleFillSoft() {
	builder, _ := tables.NewBuilder(tables.DefaultPalette())
	frame := text("\x00\x00\x00\x00\x00")
	r, alpha, ap := image.Rect(1, 0, 4, 1), &image.Alpha{Pix: []uint8{64, 255, 64}, Stride: 3, Rect: image.Rect(0, 0, 3, 1)}, image.Point{}
	blit8.FillSoft(frame, r, 7, alpha, ap, builder.Effects(16).Soft, nil)
	fmt.Println(frame.Pix)
	// Output: [0 2 7 2 0]
}

func ExampleAppendChanges() {
	screen := image.Rect(0, 0, 320, 200)
	shown, frame := image.NewPaletted(screen, nil), image.NewPaletted(screen, nil)
	blit8.Fill(frame, image.Rect(10, 10, 26, 26), 1, nil)
	blit8.Fill(frame, image.Rect(200, 150, 260, 158), 2, nil)

	var room [16]image.Rectangle
	for _, r := range blit8.AppendChanges(room[:0], shown, frame, kernels.Auto) {
		fmt.Println("send", r)
		blit8.Draw(shown, r.Min, frame, r, nil)
	}
	// Output:
	// send (10,10)-(26,26)
	// send (200,150)-(260,158)
}
