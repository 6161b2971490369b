package main

import (
	"fmt"
	"image"
	"image/color"
	"io"
	"math/rand/v2"
	"slices"

	"github.com/blit8/blit8/draw"
	"github.com/blit8/blit8/internal/fidelity"
	"github.com/blit8/blit8/internal/pictures"
	"github.com/blit8/blit8/tables"
)

// An effect is what a table should make of two true colours. Many ignore the source.
type effect struct {
	name string
	mix  func(src, dst color.RGBA) color.RGBA
}

func channelwise(f func(src, dst int) int) func(src, dst color.RGBA) color.RGBA {
	one := func(src, dst uint8) uint8 { return uint8(min(max(f(int(src), int(dst)), 0), 0xff)) }
	return func(s, d color.RGBA) color.RGBA { return color.RGBA{one(s.R, d.R), one(s.G, d.G), one(s.B, d.B), 0xff} }
}

// night is a fade of five eighths towards a dark blue.
func night(c color.RGBA) color.RGBA {
	return channelwise(func(sky, d int) int { return (5*sky + 3*d + 4) / 8 })(color.RGBA{6, 8, 30, 0xff}, c)
}

var effects = []effect{
	{"Art", func(_, dst color.RGBA) color.RGBA { return dst }},
	{"Half alpha", channelwise(func(s, d int) int { return (s + d + 1) / 2 })},
	{"Half light", channelwise(func(_, d int) int { return (d + 1) / 2 })},
	{"Night", func(_, dst color.RGBA) color.RGBA { return night(dst) }},
	{"Grey", func(_, dst color.RGBA) color.RGBA {
		return color.RGBAModel.Convert(color.GrayModel.Convert(dst)).(color.RGBA)
	}},
	{"Shadow", channelwise(func(s, d int) int { return d - s })},
	{"Additive", channelwise(func(s, d int) int { return d + s })},
}

// ownPalette returns art in a palette of 256 colours that is made for it.
func ownPalette(art image.Image, share float64) (*image.Paletted, error) {
	p, err := draw.MakePalette(slices.Values([]image.Image{art}), &draw.PaletteOptions{Effects: share})
	if err != nil {
		return nil, err
	}
	return draw.Convert(art, p, nil)
}

// tableErrors draws random pixels of the art over others through each effect's table,
// and compares the results with the same done in true colour.
func tableErrors(art *image.NRGBA, indexed *image.Paletted) ([]fidelity.Loss, error) {
	builder, err := tables.NewBuilder(indexed.Palette)
	if err != nil {
		return nil, err
	}
	losses, dice := make([]fidelity.Loss, len(effects)), rand.New(rand.NewPCG(1, 2))
	pixel := func() (color.RGBA, uint8) {
		x, y := art.Rect.Min.X+dice.IntN(art.Rect.Dx()), art.Rect.Min.Y+dice.IntN(art.Rect.Dy())
		return color.RGBA(art.NRGBAAt(x, y)), indexed.ColorIndexAt(x, y)
	}
	for i, e := range effects {
		table := builder.Mix(e.mix)
		for range 20000 {
			src, s := pixel()
			dst, d := pixel()
			losses[i].Add(color.NRGBA(e.mix(src, dst)), indexed.Palette[table[s][d]].(color.NRGBA))
		}
	}
	return losses, nil
}

func effectsTable(out io.Writer, inputs []pictures.Picture) error {
	heading, rule := "| Picture | Share for effects |", "|---|--:|"
	for _, e := range effects {
		heading, rule = heading+" "+e.name+", dB |", rule+"--:|"
	}
	fmt.Fprintf(out, "%s\n%s\n", heading, rule)
	for _, p := range inputs {
		for _, share := range []float64{0, 0.25, 0.5} {
			indexed, err := ownPalette(p.Image, share)
			if err != nil {
				return err
			}
			losses, err := tableErrors(p.Image, indexed)
			if err != nil {
				return err
			}
			fmt.Fprintf(out, "| %s | %g |", label(p), share)
			for _, l := range losses {
				fmt.Fprintf(out, " %.1f |", l.PSNR())
			}
			fmt.Fprintln(out)
		}
	}
	return nil
}
