package main

import (
	"cmp"
	"encoding/hex"
	"errors"
	"flag"
	"fmt"
	"image/color"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/cmd/blit8/internal/output"
	"github.com/blit8/blit8/draw"
	"github.com/blit8/blit8/internal/imagefile"
	"github.com/blit8/blit8/tables"
)

const convertMark output.Mark = "blit8 convert"

var convertCommand = command{
	name: "convert", arguments: " IMAGE...",
	summary: "turn images into indexed PNG or raw RGB565",
	help: fmt.Sprintf(`
Converts PNG, GIF (the first frame), JPEG and BMP files of up to %d pixels a
side and %d in all. Pixels under half opaque become the key. An indexed
image that is already in the palette keeps its indices.

Raw RGB565 has no header or padding. It goes through a palette only if -palette
or -key is given; otherwise it keeps all 16 bits.

Without -o, each result goes beside its input as NAME.indexed.png or NAME.rgb565.
Unless -o names the file itself, only an earlier result is replaced.

-palette auto first makes one palette for all the images, as blit8 palette does.

Examples:
  blit8 convert -palette auto -effects 0.25 -o sprites/ drawn/*.png
  blit8 convert -dither photo.jpg
  blit8 convert -palette game.gpl -key 0 -transparent ff00ff -o sprites/ drawn/*.png
  blit8 convert -format rgb565be -background 000080 -o - logo.png >> atlas.bin
`, imagefile.MaxSide, imagefile.MaxPixels),
	setUp: func(flags *flag.FlagSet) action {
		c := new(converter)
		c.choice.declare(flags)
		flags.Lookup("palette").Usage += "; or auto, to make one for the images"
		c.auto.declare(flags, "with -palette auto, ")
		flags.StringVar(&c.output, "o", "", "the `path` to write: a file, a folder if it ends in / or there are several images,\nor - for standard output")
		flags.StringVar(&c.format, "format", "", "the `format`: png, rgb565le or rgb565be (default png, or rgb565le if -o ends in .rgb565)")
		flags.BoolVar(&c.options.Dither, "dither", false, "use Floyd-Steinberg dithering")
		flags.BoolVar(&c.options.Ordered, "ordered", false, "use ordered dithering instead, which does not flicker between frames")
		flags.Func("key", "the `index` for transparent pixels (default: the palette's transparent entry,\nelse the first past its end, else 248 in the default palette)", setKey(&c.options.Key))
		declareTransparent(flags, &c.options.Transparent)
		flags.Func("background", "the colour `RRGGBB` behind transparent pixels in raw RGB565\n(default black, or the key's own colour with -palette or -key)", setColor(&c.background))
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

func setKey(key *blit8.Key) func(text string) error {
	return func(text string) error {
		index, err := parseIndex(text)
		*key = blit8.KeyOf(index)
		return err
	}
}

func declareTransparent(flags *flag.FlagSet, c *color.Color) {
	flags.Func("transparent", "take pixels of the colour `RRGGBB` as transparent, such as ff00ff for magenta", setColor(c))
}

func setColor(c *color.Color) func(text string) error {
	return func(text string) error {
		rgb, err := hex.DecodeString(strings.TrimPrefix(text, "#"))
		if err != nil || len(rgb) != 3 {
			return errors.New("want six hex digits, such as ff00ff")
		}
		*c = color.RGBA{rgb[0], rgb[1], rgb[2], 0xff}
		return nil
	}
}

var rawFormats = map[string]blit8.Format{"rgb565le": blit8.RGB565LE, "rgb565be": blit8.RGB565BE}

type converter struct {
	choice         paletteChoice
	auto           recipe // for -palette auto
	images         imageCache
	output, format string
	options        draw.ConvertOptions
	background     color.Color   // nil for the default
	palette        color.Palette // nil for raw output in full colour
}

func (c *converter) run(inputs []string, out io.Writer, warn func(error)) error {
	if c.format == "" && strings.EqualFold(filepath.Ext(c.output), ".rgb565") {
		c.format = "rgb565le"
	}
	c.format = cmp.Or(c.format, "png")
	switch _, raw := rawFormats[c.format]; {
	case !raw && c.format != "png":
		return usagef("-format must be png, rgb565le or rgb565be, not %q", c.format)
	case !raw && c.background != nil:
		return usagef("-background is for raw RGB565; a PNG keeps its transparent pixels")
	case c.choice.name != autoPalette && c.auto.given:
		return usagef("-colors, -effects and -fixed need -palette auto")
	case len(inputs) == 0:
		return usagef("no images to convert; see blit8 help convert")
	}
	if err := c.choosePalette(); err != nil {
		return err
	}
	if output.IsStdout(c.output) {
		return c.toStdout(inputs, out)
	}
	return c.toFiles(inputs, out, warn)
}

func (c *converter) choosePalette() (err error) {
	if c.choice.name == autoPalette {
		return c.auto.prepare(c.options, c.choice.format)
	}
	_, keyGiven := c.options.Key.Index()
	if c.format != "png" && !c.choice.given() && !keyGiven {
		return nil
	}
	if c.palette, err = c.choice.load(); err != nil {
		return err
	}
	switch transparent := slices.IndexFunc(c.palette, isTransparent); {
	case keyGiven:
	case transparent >= 0:
		c.options.Key = blit8.KeyOf(uint8(transparent))
	case len(c.palette) < 256:
		c.options.Key = blit8.KeyOf(uint8(len(c.palette)))
	case slices.Equal(c.palette, tables.DefaultPalette()):
		c.options.Key = blit8.KeyOf(tables.DefaultKey)
	}
	return nil
}

const autoPalette = "auto"

// makePalette does the first step of -palette auto. It needs every image, so one that is bad stops the batch.
func (c *converter) makePalette(inputs []string) (err error) {
	if c.choice.name == autoPalette {
		c.palette, c.options.Key, err = c.auto.make(inputs, &c.images)
	}
	return err
}

// paletteFile returns the name of the one that is read, which must not be overwritten.
func (c *converter) paletteFile() string {
	if c.choice.name == autoPalette {
		return c.auto.fixed
	}
	return c.choice.name
}

// toStdout writes nothing unless every image converts, since a gap would shift those after it.
func (c *converter) toStdout(inputs []string, out io.Writer) error {
	if c.format == "png" && len(inputs) > 1 {
		return usagef("standard output can take only one PNG; give -o a folder")
	}
	if err := checkStdout(out, append(inputs, c.paletteFile())...); err != nil {
		return err
	}
	if err := c.makePalette(inputs); err != nil {
		return err
	}
	var all []byte
	for _, input := range inputs {
		data, err := c.convert(input)
		if err != nil {
			return err
		}
		all = append(all, data...)
	}
	_, err := out.Write(all)
	return err
}

func (c *converter) toFiles(inputs []string, out io.Writer, warn func(error)) error {
	b, err := c.plan(inputs)
	if err != nil {
		return err
	}
	if err := c.makePalette(b.sources()); err != nil {
		return err
	}
	for _, input := range b.skipped {
		fmt.Fprintf(out, "Skipping %s, the earlier result of another input\n", input)
	}
	failures := 0
	for i, f := range b.files {
		switch err := c.toFile(f, b.folder); {
		case err == nil:
			fmt.Fprintf(out, "[%d/%d] %s -> %s\n", i+1, len(b.files), f.Source, f.Path)
		case len(b.files) == 1 || err == output.ErrInterrupted:
			return err
		default:
			warn(err)
			failures++
		}
	}
	if failures > 0 {
		return fmt.Errorf("%d of %d images were not converted", failures, len(b.files))
	}
	return nil
}

// toFile makes the folder, if one is given, only once there is a result to put in it.
func (c *converter) toFile(f output.File, folder string) (err error) {
	if f.Data, err = c.convert(f.Source); err != nil {
		return err
	}
	if folder != "" {
		if err := os.MkdirAll(folder, 0o777); err != nil {
			return err
		}
	}
	return output.Write(f)
}

// convert returns the contents of an input's result.
func (c *converter) convert(input string) ([]byte, error) {
	m, err := c.images.read(input)
	if err != nil {
		return nil, err
	}
	if c.palette == nil {
		return c.rawInFullColor(m), nil
	}
	indexed, err := draw.Convert(m, c.palette, &c.options)
	switch {
	case err == draw.ErrNoKey && c.format != "png":
		return c.rawWithoutKey(m)
	case err == draw.ErrNoKey:
		return nil, fmt.Errorf("%s: it has transparent pixels, and the palette has no free index; choose one with -key", input)
	case err != nil:
		return nil, fmt.Errorf("%s: %w", input, err)
	case c.format == "png":
		return convertMark.PNG(indexed)
	}
	return c.rawFromIndices(indexed), nil
}
