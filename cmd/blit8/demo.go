package main

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/internal/art"
	"github.com/blit8/blit8/internal/demo"
	"github.com/blit8/blit8/internal/imagefile"
	"github.com/blit8/blit8/kernels"
	"github.com/blit8/blit8/scene"
)

// A GIF is encoded from all of its frames at once, so they must fit in memory.
const maxDemoSide, maxFrames, maxDemoPixels = 8192, 10000, 1 << 30

var demoCommand = command{
	name:    "demo",
	summary: "draw an animated scene to a GIF, and print each tier's frame rate",
	help: `
Draws a scene of tiles and sprites, expands every frame to RGB565 on each tier,
and prints the frame rates. The picture is the same on every run and tier.

Examples:
  blit8 demo
  blit8 demo -size 1920x1080 -o frame.png
  blit8 demo -palette rgb332 -layers terrain,units -tier avx2
  blit8 demo -art mygame
`,
	setUp: func(flags *flag.FlagSet) action {
		o := &demoOptions{size: image.Pt(640, 480), layers: demo.LayerNames, palette: paletteFlag(flags)}
		flags.StringVar(&o.output, "o", "demo.gif", "the `file` to write: an animated .gif, or the first frame as .png")
		flags.StringVar(&o.art, "art", "", "take textures and sprites, and their palette, from `folder`/tiles and folder/sprites")
		flags.IntVar(&o.frames, "frames", demo.Period, "the `number` of frames")
		flags.TextVar(&o.tier, "tier", kernels.Auto, "draw and time only this `tier`, such as generic or avx2")
		flags.Func("size", "the frame's `WIDTHxHEIGHT` (default 640x480)", o.setSize)
		flags.Func("layers", "the `layers` to show (default "+strings.Join(o.layers, ",")+")", o.setLayers)
		return o.run
	},
}

type demoOptions struct {
	output, art string
	palette     *string
	size        image.Point
	frames      int
	tier        kernels.Tier
	layers      []string
}

func (o *demoOptions) setSize(text string) error {
	width, height, _ := strings.Cut(strings.ToLower(text), "x")
	o.size.X, _ = strconv.Atoi(width) // an error leaves it out of range
	o.size.Y, _ = strconv.Atoi(height)
	if min(o.size.X, o.size.Y) < 1 || max(o.size.X, o.size.Y) > maxDemoSide {
		return fmt.Errorf("want a size such as 640x480, with sides of 1 to %d", maxDemoSide)
	}
	return nil
}

func (o *demoOptions) setLayers(text string) error {
	o.layers = strings.Fields(strings.ReplaceAll(text, ",", " "))
	for _, name := range o.layers {
		if !slices.Contains(demo.LayerNames, name) {
			return fmt.Errorf("%q is not one of %s", name, strings.Join(demo.LayerNames, ", "))
		}
	}
	return nil
}

func (o *demoOptions) run(_ []string, out io.Writer, _ func(error)) error {
	extension := strings.ToLower(filepath.Ext(o.output))
	switch {
	case extension != ".gif" && extension != ".png":
		return usagef("-o %s must end in .gif or .png", o.output)
	case o.frames < 1 || o.frames > maxFrames:
		return usagef("-frames must be from 1 to %d, not %d", maxFrames, o.frames)
	case extension == ".gif" && o.frames > maxDemoPixels/(o.size.X*o.size.Y):
		return usagef("a GIF of this size can have at most %d frames; lower -frames or -size", maxDemoPixels/(o.size.X*o.size.Y))
	case o.art != "" && *o.palette != "":
		return usagef("-art brings its own palette, so it cannot go with -palette")
	}
	d, p, err := o.build()
	if err != nil {
		return err
	}
	if extension == ".png" {
		err = imagefile.WritePNG(o.output, o.frame(d, p, 0))
	} else {
		err = o.writeGIF(d, p)
	}
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "Wrote %s. Drawing %dx%d and expanding it to RGB565, on one core:\n", o.output, o.size.X, o.size.Y)
	o.printRates(out, d, p)
	return nil
}

func (o *demoOptions) build() (*demo.Demo, color.Palette, error) {
	p, err := loadPalette(*o.palette)
	if err != nil {
		return nil, nil, err
	}
	var set *art.Set
	inputs := []string{*o.palette}
	if o.art != "" {
		if set, err = art.Load(o.art); err != nil {
			return nil, nil, err
		}
		p, inputs = set.Palette, set.Files
	}
	if err := spareInputs([]string{o.output}, inputs...); err != nil {
		return nil, nil, err
	}
	d, err := demo.New(o.size, p, set)
	if err != nil {
		return nil, nil, err
	}
	for i, name := range demo.LayerNames {
		d.Layer(i).Hidden = !slices.Contains(o.layers, name)
	}
	return d, p, nil
}

func (o *demoOptions) frame(d *demo.Demo, p color.Palette, tick int) *image.Paletted {
	m := image.NewPaletted(image.Rectangle{Max: o.size}, p)
	d.Show(tick, image.Point{})
	(&scene.Renderer{Tier: o.tier}).Draw(m, d.Scene)
	return m
}

func (o *demoOptions) writeGIF(d *demo.Demo, p color.Palette) error {
	const delay = 5 // hundredths of a second
	g := &gif.GIF{Config: image.Config{ColorModel: p, Width: o.size.X, Height: o.size.Y}}
	for tick := range o.frames {
		g.Image, g.Delay = append(g.Image, o.frame(d, p, tick)), append(g.Delay, delay)
	}
	var data bytes.Buffer
	if err := gif.EncodeAll(&data, g); err != nil {
		return err
	}
	return imagefile.Write(o.output, data.Bytes())
}

// printRates lets the tiers take turns at the whole animation, and keeps each one's best.
func (o *demoOptions) printRates(out io.Writer, d *demo.Demo, p color.Palette) {
	tiers := kernels.Available()
	if o.tier != kernels.Auto {
		tiers = []kernels.Tier{o.tier}
	}
	var r scene.Renderer
	e, screen, rates := blit8.NewExpander(p, blit8.RGB565LE), make([]byte, 2*o.size.X*o.size.Y), make([]float64, len(tiers))
	for began := time.Now(); rates[0] == 0 || time.Since(began) < 300*time.Millisecond; {
		for i, tier := range tiers {
			r.Tier = tier
			start := time.Now()
			for tick := range o.frames {
				d.Show(tick, image.Point{})
				r.Render(screen, 2*o.size.X, image.Rectangle{Max: o.size}, d.Scene, e)
			}
			rates[i] = max(rates[i], float64(o.frames)/time.Since(start).Seconds())
		}
	}
	for i, tier := range tiers {
		fmt.Fprintf(out, "  %-8v %8.0f frames/s\n", tier, rates[i])
	}
	fmt.Fprintf(out, "Chosen tier: %v\n", tiers[len(tiers)-1])
}
