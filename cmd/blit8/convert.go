package main

import (
	"cmp"
	"encoding/binary"
	"flag"
	"fmt"
	"image"
	"image/color"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/draw"
	"github.com/blit8/blit8/internal/imagefile"
	"github.com/blit8/blit8/internal/rgb565"
	"github.com/blit8/blit8/tables"
)

var convertCommand = command{
	name: "convert", arguments: " IMAGE...",
	summary: "turn images into indexed PNG or raw RGB565",
	help: fmt.Sprintf(`
Converts PNG, GIF (the first frame), JPEG and BMP files of up to %d pixels a
side and %d in all. Pixels under half opaque become the key, and no others do.
Raw RGB565 has no header or padding. It goes through a palette only if -palette,
-key or -dither is given; otherwise it keeps all 16 bits, over black.

Without -o, each result goes beside its input as NAME.indexed.png or NAME.rgb565.
An input is never overwritten.

Examples:
  blit8 convert -dither photo.jpg
  blit8 convert -palette game.gpl -key 0 -o sprites/ drawn/*.png
  blit8 convert -format rgb565be -o logo.bin logo.png
`, imagefile.MaxSide, imagefile.MaxPixels),
	setUp: func(flags *flag.FlagSet) action {
		c := &converter{paletteName: paletteFlag(flags)}
		flags.StringVar(&c.output, "o", "", "the `path` to write: a file, or a folder if it ends in / or there are several images")
		flags.StringVar(&c.format, "format", "", "the `format`: png, rgb565le or rgb565be (default png, or rgb565le if -o ends in .rgb565)")
		flags.BoolVar(&c.options.Dither, "dither", false, "use Floyd-Steinberg dithering")
		flags.Func("key", "the `index` for transparent pixels (default: the palette's transparent entry,\nelse the first past its end, else 248 in the default palette)", func(text string) error {
			index, err := parseIndex(text)
			c.options.Key = blit8.KeyOf(index)
			return err
		})
		return c.run
	},
}

func parseIndex(text string) (uint8, error) {
	index, err := strconv.ParseUint(text, 10, 8)
	if err != nil {
		return 0, fmt.Errorf("%q is not an index from 0 to 255", text)
	}
	return uint8(index), nil
}

type converter struct {
	paletteName    *string
	output, format string
	options        draw.ConvertOptions
	palette        color.Palette // nil for raw output in full colour
}

func (c *converter) run(inputs []string, out io.Writer, warn func(error)) error {
	if c.format == "" && strings.EqualFold(filepath.Ext(c.output), ".rgb565") {
		c.format = "rgb565le"
	}
	if c.format = cmp.Or(c.format, "png"); !slices.Contains([]string{"png", "rgb565le", "rgb565be"}, c.format) {
		return usagef("-format must be png, rgb565le or rgb565be, not %q", c.format)
	}
	if len(inputs) == 0 {
		return usagef("no images to convert; see blit8 help convert")
	}
	if err := c.choosePalette(); err != nil {
		return err
	}
	outputs, err := c.plan(inputs)
	if err != nil {
		return err
	}
	failures := 0
	for i, input := range inputs {
		switch err := c.convert(input, outputs[i]); {
		case err == nil:
			fmt.Fprintf(out, "[%d/%d] %s -> %s\n", i+1, len(inputs), input, outputs[i])
		case len(inputs) == 1:
			return err
		default:
			warn(err)
			failures++
		}
	}
	if failures > 0 {
		return fmt.Errorf("%d of %d images were not converted", failures, len(inputs))
	}
	return nil
}

func (c *converter) choosePalette() (err error) {
	if c.format != "png" && *c.paletteName == "" && c.options == (draw.ConvertOptions{}) {
		return nil
	}
	if c.palette, err = loadPalette(*c.paletteName); err != nil {
		return err
	}
	_, chosen := c.options.Key.Index()
	switch transparent := slices.IndexFunc(c.palette, func(c color.Color) bool { _, _, _, a := c.RGBA(); return a == 0 }); {
	case chosen:
	case transparent >= 0:
		c.options.Key = blit8.KeyOf(uint8(transparent))
	case len(c.palette) < 256:
		c.options.Key = blit8.KeyOf(uint8(len(c.palette)))
	case slices.Equal(c.palette, tables.DefaultPalette()):
		c.options.Key = blit8.KeyOf(tables.DefaultKey)
	}
	return nil
}

// plan names every output, and checks them all before any is written.
func (c *converter) plan(inputs []string) (outputs []string, err error) {
	info, err := os.Stat(c.output)
	toFolder := err == nil && info.IsDir() || strings.HasSuffix(filepath.ToSlash(c.output), "/")
	if len(inputs) > 1 && !toFolder {
		if toFolder = true; err == nil || filepath.Ext(c.output) != "" {
			return nil, usagef("-o %s looks like a file, but several images need a folder; end it in /", c.output)
		}
	}
	suffix, sources := ".rgb565", map[string]string{}
	if c.format == "png" {
		suffix = ".png"
	}
	for _, input := range inputs {
		stem, output := strings.TrimSuffix(input, filepath.Ext(input)), c.output
		switch {
		case c.output == "" && c.format == "png":
			output = stem + ".indexed.png"
		case c.output == "":
			output = stem + suffix
		case toFolder:
			output = filepath.Join(c.output, filepath.Base(stem)+suffix)
		case strings.EqualFold(filepath.Ext(output), ".png") != (c.format == "png"):
			return nil, usagef("-o %s does not suit the format %s; end it in %s, or in / for a folder, or choose another -format", output, c.format, suffix)
		}
		// Many file systems ignore case.
		name := strings.ToLower(filepath.Clean(output))
		if other, taken := sources[name]; taken {
			return nil, fmt.Errorf("%s and %s would both be written to %s", other, input, output)
		}
		sources[name], outputs = input, append(outputs, output)
	}
	if err := spareInputs(outputs, append(inputs, *c.paletteName)...); err != nil {
		return nil, err
	}
	if toFolder && c.output != "" {
		return outputs, os.MkdirAll(c.output, 0o777)
	}
	return outputs, nil
}

func (c *converter) convert(input, output string) error {
	m, err := imagefile.Read(input)
	if err != nil {
		return err
	}
	if c.palette == nil {
		return imagefile.Write(output, c.fullColour(m))
	}
	indexed, err := draw.Convert(m, c.palette, &c.options)
	switch {
	case err == draw.ErrNoKey:
		return fmt.Errorf("%s: it has transparent pixels, and the palette has no free index; choose one with -key", input)
	case err != nil:
		return fmt.Errorf("%s: %w", input, err)
	case c.format == "png":
		return imagefile.WritePNG(output, indexed)
	}
	// RGB565 has no alpha, so the key shows in its own colour.
	solid := make(color.Palette, len(indexed.Palette))
	for i, entry := range indexed.Palette {
		n := entry.(color.NRGBA)
		solid[i] = color.RGBA{n.R, n.G, n.B, 0xff}
	}
	format, raw := map[string]blit8.Format{"rgb565le": blit8.RGB565LE, "rgb565be": blit8.RGB565BE}[c.format], make([]byte, 2*len(indexed.Pix))
	blit8.NewExpander(solid, format).Expand(raw, 2*indexed.Rect.Dx(), indexed, nil)
	return imagefile.Write(output, raw)
}

func (c *converter) fullColour(m image.Image) []byte {
	rgba, order := image.NewRGBA(m.Bounds()), binary.AppendByteOrder(binary.LittleEndian)
	if c.format == "rgb565be" {
		order = binary.BigEndian
	}
	draw.Draw(rgba, rgba.Rect, m, rgba.Rect.Min, draw.Src)
	raw := make([]byte, 0, len(rgba.Pix)/2)
	for pixel := range slices.Chunk(rgba.Pix, 4) {
		raw = order.AppendUint16(raw, rgb565.Pack(binary.LittleEndian.Uint32(pixel)))
	}
	return raw
}
