package blit8_test

import (
	"fmt"
	"image"
	"math"

	"github.com/blit8/blit8"
)

// letters returns an image whose indices print as text.
func letters(width int, rows string) *image.Paletted {
	return &image.Paletted{Pix: []byte(rows), Stride: width, Rect: image.Rect(0, 0, width, len(rows)/width)}
}

// A floor in perspective: the nearer a row, the smaller its step through the texture.
func ExampleSampleSpan() {
	const one = 1 << 16
	texture, row := letters(2, "#."+".#"), make([]uint8, 24)
	for y := range int32(4) {
		step := one / (y + 1)
		blit8.SampleSpan(row, texture, -12*step+step/2, y*one, step, 0, nil)
		fmt.Printf("%s\n", row)
	}
	// Output:
	// #.#.#.#.#.#.#.#.#.#.#.#.
	// ..##..##..##..##..##..##
	// ###...###...###...###...
	// ####....####....####....
}

func ExampleTransform() {
	sprite, screen := letters(3, "abc"+"d e"), letters(6, "......"+"......"+"......")

	// A quarter turn clockwise about the point (u, v) of the sprite, which lands on (x, y).
	u, v, x, y := 1.5, 1.0, 3.0, 1.5
	sin, cos := math.Sincos(math.Pi / 2)
	m := [6]float64{
		cos, -sin, x - cos*u + sin*v,
		sin, cos, y - sin*u - cos*v,
	}
	blit8.Transform(screen, m, sprite, sprite.Rect, &blit8.Options{Key: blit8.KeyOf(' ')})
	fmt.Printf("%s\n%s\n%s\n", screen.Pix[:6], screen.Pix[6:12], screen.Pix[12:])
	// Output:
	// ..da..
	// ...b..
	// ..ec..
}

// Moving the picture by half a pixel samples at each pixel's corner, and not at its centre.
func ExampleTransform_corners() {
	sprite, screen := letters(3, "abc"), letters(4, "....")
	for _, shift := range []float64{0, 0.5} {
		blit8.Transform(screen, [6]float64{4.0 / 3, 0, shift, 0, 1, shift}, sprite, sprite.Rect, nil)
		fmt.Printf("%s\n", screen.Pix)
	}
	// Output:
	// abbc
	// aabc
}
