package main

import (
	"cmp"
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
	"github.com/blit8/blit8/cmd/blit8/internal/output"
	"github.com/blit8/blit8/internal/art"
	"github.com/blit8/blit8/internal/demo"
	"github.com/blit8/blit8/kernels"
	"github.com/blit8/blit8/scene"
)

// A GIF is encoded from all of its frames at once, so they must fit in memory.
const maxDemoSide, maxFrames, maxDemoPixels = 8192, 10000, 1 << 30

const demoMark output.Mark = "blit8 demo"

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
		o := &demoOptions{size: image.Pt(640, 480), layers: demo.LayerNames}
		o.palette.declare(flags)
		flags.StringVar(&o.output, "o", "", "the `file` to write: an animated .gif, the first frame as .png, or - for a GIF\non standard output and no frame rates (default demo.gif)")
		flags.StringVar(&o.art, "art", "", "take textures and sprites, and their palette, from `folder`/tiles and folder/sprites")
		flags.IntVar(&o.frames, "frames", demo.Period, "the `number` of frames")
		flags.TextVar(&o.tier, "tier", kernels.Auto, "draw and time only this `tier`, such as generic or avx2")
		flags.Func("size", "the frame's `WIDTHxHEIGHT` (default 640x480)", o.setSize)
		flags.Func("layers", "the `layers` to show; terrain brings the sea with it\n(default "+strings.Join(o.layers, ",")+")", o.setLayers)
		return o.run
	},
}

type demoOptions struct {
	output, art string
	palette     paletteChoice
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
	if slices.Contains(o.layers, "terrain") {
		o.layers = append(o.layers, "sea")
	}
	return nil
}

func (o *demoOptions) run(_ []string, out io.Writer, _ func(error)) error {
	file, toStdout := output.File{Path: cmp.Or(o.output, "demo.gif")}, output.IsStdout(o.output)
	if o.output == "" {
		file.Replaces = demoMark.Kind()
	}
	extension := strings.ToLower(filepath.Ext(file.Path))
	if toStdout {
		extension = ".gif"
	}
	switch {
	case extension != ".gif" && extension != ".png":
		return usagef("-o %s must end in .gif or .png", o.output)
	case o.frames < 1 || o.frames > maxFrames:
		return usagef("-frames must be from 1 to %d, not %d", maxFrames, o.frames)
	case extension == ".gif" && o.frames > maxDemoPixels/(o.size.X*o.size.Y):
		return usagef("a GIF of this size can have at most %d frames; lower -frames or -size", maxDemoPixels/(o.size.X*o.size.Y))
	case o.art != "" && o.palette.given():
		return usagef("-art brings its own palette, so it cannot go with -palette")
	}
	d, p, inputs, err := o.build()
	if err != nil {
		return err
	}
	if toStdout {
		err = checkStdout(out, inputs...)
	} else {
		err = output.Check([]output.File{file}, inputs...)
	}
	if err != nil {
		return err
	}
	if extension == ".png" {
		file.Data, err = demoMark.PNG(o.frame(d, p, 0))
	} else {
		file.Data, err = demoMark.GIF(o.animation(d, p))
	}
	if err != nil {
		return err
	}
	if toStdout {
		_, err := out.Write(file.Data)
		return err
	}
	if err := output.Write(file); err != nil {
		return err
	}
	fmt.Fprintf(out, "Wrote %s. Drawing %dx%d and expanding it to RGB565, on one core:\n", file.Path, o.size.X, o.size.Y)
	o.printRates(out, d, p)
	return nil
}

// build also returns the files that it has read.
func (o *demoOptions) build() (d *demo.Demo, p color.Palette, inputs []string, err error) {
	if p, err = o.palette.load(); err != nil {
		return nil, nil, nil, err
	}
	var set *art.Set
	inputs = []string{o.palette.name}
	if o.art != "" {
		if set, err = art.Load(o.art); err != nil {
			return nil, nil, nil, err
		}
		p, inputs = set.Palette, set.Files
	}
	if d, err = demo.New(o.size, p, set); err != nil {
		return nil, nil, nil, err
	}
	for i, name := range demo.LayerNames {
		d.Layer(i).Hidden = !slices.Contains(o.layers, name)
	}
	return d, p, inputs, nil
}

func (o *demoOptions) frame(d *demo.Demo, p color.Palette, tick int) *image.Paletted {
	m := image.NewPaletted(image.Rectangle{Max: o.size}, p)
	d.Show(tick, image.Point{})
	(&scene.Renderer{Tier: o.tier}).Draw(m, d.Scene)
	return m
}

func (o *demoOptions) animation(d *demo.Demo, p color.Palette) *gif.GIF {
	const delay = 5 // hundredths of a second
	g := &gif.GIF{Config: image.Config{ColorModel: p, Width: o.size.X, Height: o.size.Y}}
	for tick := range o.frames {
		g.Image, g.Delay = append(g.Image, o.frame(d, p, tick)), append(g.Delay, delay)
	}
	return g
}

// printRates lets the tiers take turns at the animation, and keeps each one's best.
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
			rates[i] = max(rates[i], frameRate(o.frames, time.Now, func(tick int) {
				d.Show(tick, image.Point{})
				r.Render(screen, 2*o.size.X, image.Rectangle{Max: o.size}, d.Scene, e)
			}))
		}
	}
	for i, tier := range tiers {
		fmt.Fprintf(out, "  %-8v %8.0f frames/s\n", tier, rates[i])
	}
	fmt.Fprintf(out, "Chosen tier: %v\n", tiers[len(tiers)-1])
}

// maxTurn keeps large or long animations from taking minutes to time.
const maxTurn = 100 * time.Millisecond

// frameRate draws the frames, or as many as start within maxTurn, and returns how many that is a second.
func frameRate(frames int, now func() time.Time, draw func(tick int)) float64 {
	start, tick := now(), 0
	var elapsed time.Duration
	for ; tick < frames && elapsed < maxTurn; tick++ {
		draw(tick)
		elapsed = now().Sub(start)
	}
	return float64(tick) / elapsed.Seconds()
}
