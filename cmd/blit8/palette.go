package main

import (
	"bytes"
	"flag"
	"fmt"
	"image/color"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/blit8/blit8/cmd/blit8/internal/output"
	"github.com/blit8/blit8/draw"
	"github.com/blit8/blit8/internal/fidelity"
	"github.com/blit8/blit8/tables/palfile"
)

const paletteMark output.Mark = "blit8 palette"

var paletteCommand = command{
	name: "palette", arguments: " IMAGE...",
	summary: "make one palette for some images",
	help: `
Makes the palette that suits all the images best, and prints the error of each in
it. Art that fits keeps every colour. It reads the same files as convert.

The extension of -o chooses the format: .gpl for GIMP, .pal for JASC, .hex, or
.png for a swatch. -o - writes hex, and nothing else, to standard output.

Examples:
  blit8 palette -colors 32 -o game.gpl drawn/*.png
  blit8 palette -effects 0.25 -key 0 -fixed 000000,ffffff -o game.png drawn/*.png
`,
	setUp: func(flags *flag.FlagSet) action {
		m := new(paletteMaker)
		m.recipe.declare(flags, "")
		flags.StringVar(&m.output, "o", "", "the `file` to write")
		flags.Func("key", "the `index` for transparent pixels (default: the last, if there are any)", setKey(&m.options.Key))
		declareTransparent(flags, &m.options.Transparent)
		declarePaletteFormat(flags, &m.fixedFormat)
		return m.run
	},
}

type paletteMaker struct {
	recipe      recipe
	options     draw.ConvertOptions
	output      string
	fixedFormat palfile.Format
	images      imageCache
}

func (m *paletteMaker) run(inputs []string, out io.Writer, _ func(error)) error {
	extension, piped := strings.ToLower(filepath.Ext(m.output)), output.IsStdout(m.output)
	if piped {
		extension = ".hex"
	}
	encode, known := paletteEncoders[extension]
	switch {
	case !known:
		return usagef("-o must name a .gpl, .pal, .hex or .png file, not %q", m.output)
	case len(inputs) == 0:
		return usagef("no images to make a palette from; see blit8 help palette")
	}
	if err := m.recipe.prepare(m.options, m.fixedFormat); err != nil {
		return err
	}
	file, inputs, err := m.plan(inputs, out)
	if err != nil {
		return err
	}
	var p color.Palette
	if p, m.options.Key, err = m.recipe.make(inputs, &m.images); err != nil {
		return err
	}
	if file.Data, err = encode(p); err != nil {
		return err
	}
	if piped {
		_, err := out.Write(file.Data)
		return err
	}
	report, err := m.report(inputs, p)
	if err == nil {
		err = output.Write(file)
	}
	if err == nil {
		_, err = out.Write(report)
	}
	return err
}

// plan checks where the palette goes, and returns the inputs but for an earlier swatch.
func (m *paletteMaker) plan(inputs []string, out io.Writer) (file output.File, art []string, err error) {
	if output.IsStdout(m.output) {
		return file, inputs, checkStdout(out, append(inputs, m.recipe.fixed)...)
	}
	file.Path = m.output
	if strings.EqualFold(filepath.Ext(m.output), ".png") {
		// In "-o *.png", with the name forgotten, this would be somebody's art.
		file.Replaces = paletteMark.Kind()
		if art := slices.DeleteFunc(slices.Clone(inputs), output.NewSet(m.output).Has); len(art) > 0 && file.Replaces.Includes(m.output) {
			inputs = art
		}
	}
	return file, inputs, output.Check([]output.File{file}, append(inputs, m.recipe.fixed)...)
}

// report measures each image in the palette, without dithering.
func (m *paletteMaker) report(inputs []string, p color.Palette) ([]byte, error) {
	var text bytes.Buffer
	for _, input := range inputs {
		art, err := m.images.read(input)
		if err != nil {
			return nil, err
		}
		indexed, err := draw.Convert(art, p, &m.options)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", input, err)
		}
		if loss := fidelity.Of(art, indexed); loss.Squares == 0 {
			fmt.Fprintf(&text, "%s: exact\n", input)
		} else {
			fmt.Fprintf(&text, "%s: PSNR %.2f dB, RMS error %.2f, largest error %d\n", input, loss.PSNR(), loss.RMS(), loss.Largest)
		}
	}
	if key, keyed := m.options.Key.Index(); keyed {
		fmt.Fprintf(&text, "Wrote %s: %s, and the key at index %d\n", m.output, colorCount(len(p)-1), key)
	} else {
		fmt.Fprintf(&text, "Wrote %s: %s\n", m.output, colorCount(len(p)))
	}
	return text.Bytes(), nil
}

func colorCount(n int) string {
	if n == 1 {
		return "1 colour"
	}
	return fmt.Sprintf("%d colours", n)
}
