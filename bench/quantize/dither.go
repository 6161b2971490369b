package main

import (
	"fmt"
	"image"
	"image/color"
	"io"

	"github.com/blit8/blit8/draw"
	"github.com/blit8/blit8/internal/fidelity"
	"github.com/blit8/blit8/internal/pictures"
	"github.com/blit8/blit8/tables"
)

// ditherTable times the mapping alone. Its errors are those seen from afar, as the mean of each 4×4 square.
func ditherTable(out io.Writer, inputs []pictures.Picture) error {
	fmt.Fprintln(out, "| Picture | Palette | Nearest, ms | Ordered ÷ Nearest | Nearest, dB | Ordered, dB | Floyd-Steinberg, dB |\n|---|---|--:|--:|--:|--:|--:|")
	for _, p := range inputs {
		for _, palette := range []struct {
			name   string
			colors color.Palette
		}{{"own 32", adaptive(p.Image, 32).Palette}, {"own 256", adaptive(p.Image, 256).Palette}, {"default", tables.DefaultPalette()}} {
			result := image.NewPaletted(p.Image.Rect, palette.colors)
			job := func(d draw.Drawer) func() { return func() { d.Draw(result, result.Rect, p.Image, result.Rect.Min) } }
			t := medians(job(draw.Nearest), job(draw.Ordered))
			fmt.Fprintf(out, "| %s | %s | %.2f | %.2f |", label(p), palette.name, milliseconds(t[0]), float64(t[1])/float64(t[0]))
			for _, d := range []draw.Drawer{draw.Nearest, draw.Ordered, draw.FloydSteinberg} {
				job(d)()
				fmt.Fprintf(out, " %.1f |", fidelity.FromAfar(p.Image, result).PSNR())
			}
			fmt.Fprintln(out)
		}
	}
	return nil
}
