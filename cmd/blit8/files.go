package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"image/color"
	"io"
	"os"

	"github.com/blit8/blit8/cmd/blit8/internal/output"
	"github.com/blit8/blit8/tables"
	"github.com/blit8/blit8/tables/palfile"
)

var builtInPalettes = map[string]func() color.Palette{"default": tables.DefaultPalette, "rgb332": tables.RGB332}

// A paletteChoice is the flags that name a palette.
type paletteChoice struct {
	name   string
	format palfile.Format
}

func (c *paletteChoice) declare(flags *flag.FlagSet) {
	flags.StringVar(&c.name, "palette", "", "the `palette`: default, rgb332, or a GIMP, JASC, hex, ACT, ACO, ASE, RIFF, raw,\nPNG, GIF, BMP or PCX file")
	declarePaletteFormat(flags, &c.format)
}

func declarePaletteFormat(flags *flag.FlagSet, format *palfile.Format) {
	flags.TextVar(format, "palette-format", palfile.Auto, "the palette file's `format`, where its content and name leave doubt: act, nes,\nor raw rgb, vga (6 bits) or rgba; any other format can be named too")
}

func (c *paletteChoice) given() bool { return *c != paletteChoice{} }

func (c *paletteChoice) load() (color.Palette, error) {
	if builtIn, ok := builtInPalettes[cmp.Or(c.name, "default")]; ok {
		if c.format != palfile.Auto {
			return nil, usagef("-palette-format needs a file in -palette")
		}
		return builtIn(), nil
	}
	f, err := os.Open(c.name)
	if err != nil {
		return nil, fmt.Errorf("the palette is not default, rgb332 or a file: %w", err)
	}
	defer f.Close()
	p, err := palfile.ReadAs(f, c.format)
	switch {
	case errors.Is(err, palfile.ErrFormat):
		return nil, fmt.Errorf("%s: %w with -palette-format", c.name, err)
	case err != nil:
		return nil, fmt.Errorf("%s: %w", c.name, err)
	}
	return p, nil
}

// checkStdout fails if the shell has pointed standard output at one of the inputs.
func checkStdout(out io.Writer, inputs ...string) error {
	if f, ok := out.(*os.File); ok {
		if info, err := f.Stat(); err == nil && info.Mode().IsRegular() && output.NewSet(inputs...).HasFile(info) {
			return errors.New("standard output is an input, and will not be written to")
		}
	}
	return nil
}
