package main

import (
	"cmp"
	"flag"
	"fmt"
	"image/color"
	"os"

	"github.com/blit8/blit8/tables"
	"github.com/blit8/blit8/tables/palfile"
)

var builtInPalettes = map[string]func() color.Palette{"default": tables.DefaultPalette, "rgb332": tables.RGB332}

func paletteFlag(flags *flag.FlagSet) *string {
	return flags.String("palette", "", "the `palette`: default, rgb332, or a GIMP, JASC, hex, ACT, RIFF, raw, PNG or GIF file")
}

func loadPalette(name string) (color.Palette, error) {
	if builtIn, ok := builtInPalettes[cmp.Or(name, "default")]; ok {
		return builtIn(), nil
	}
	f, err := os.Open(name)
	if err != nil {
		return nil, fmt.Errorf("the palette is not default, rgb332 or a file: %w", err)
	}
	defer f.Close()
	p, err := palfile.Read(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return p, nil
}

// spareInputs fails if an output is one of the inputs, under any name.
func spareInputs(outputs []string, inputs ...string) error {
	type stamp struct{ size, modified int64 } // keeps a long batch from comparing every pair
	stampOf := func(info os.FileInfo) stamp { return stamp{info.Size(), info.ModTime().UnixNano()} }
	alike := map[stamp][]os.FileInfo{}
	for _, path := range inputs {
		if info, err := os.Stat(path); err == nil {
			alike[stampOf(info)] = append(alike[stampOf(info)], info)
		}
	}
	for _, path := range outputs {
		info, err := os.Stat(path)
		if err != nil {
			continue
		}
		for _, input := range alike[stampOf(info)] {
			if os.SameFile(info, input) {
				return fmt.Errorf("%s is an input, and will not be overwritten; choose another -o", path)
			}
		}
	}
	return nil
}
