package main

import (
	"fmt"
	"image"
	"image/color"
	"io"

	"github.com/blit8/blit8/draw"
	"github.com/blit8/blit8/internal/fidelity"
	"github.com/blit8/blit8/internal/pictures"
)

// adaptive makes a palette and maps to it, as gif.Encode does.
func adaptive(m image.Image, colors int) *image.Paletted {
	result := image.NewPaletted(m.Bounds(), draw.Adaptive.Quantize(make(color.Palette, 0, colors), m))
	draw.Nearest.Draw(result, result.Rect, m, result.Rect.Min)
	return result
}

func peerTable(out io.Writer, inputs []pictures.Picture) error {
	if _, err := libimagequant(image.NewNRGBA(image.Rect(0, 0, 1, 1)), 2); err != nil {
		return err
	}
	fmt.Fprintln(out, "| Picture | Colours | blit8, dB | libimagequant, dB | blit8, ms | libimagequant, ms | Speed-up |\n|---|--:|--:|--:|--:|--:|--:|")
	for _, p := range inputs {
		for _, colors := range []int{32, 256} {
			var ours, theirs *image.Paletted
			var err error
			t := medians(func() { ours = adaptive(p.Image, colors) }, func() { theirs, err = libimagequant(p.Image, colors) })
			if err != nil {
				return err
			}
			fmt.Fprintf(out, "| %s | %d | %.2f | %.2f | %.2f | %.2f | %.1f× |\n", label(p), colors,
				fidelity.Of(p.Image, ours).PSNR(), fidelity.Of(p.Image, theirs).PSNR(), milliseconds(t[0]), milliseconds(t[1]), float64(t[1])/float64(t[0]))
		}
	}
	return nil
}
