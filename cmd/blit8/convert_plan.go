package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/blit8/blit8/cmd/blit8/internal/output"
)

// A batch is what one run of convert will write.
type batch struct {
	files   []output.File // without their data
	folder  string        // the one that -o names, if any
	skipped []string      // inputs that are earlier results
}

// plan names every result, and checks the names before any is written.
func (c *converter) plan(inputs []string) (b batch, err error) {
	info, err := os.Stat(c.output)
	switch {
	case err == nil && info.IsDir() || strings.HasSuffix(filepath.ToSlash(c.output), "/"):
		b.folder = c.output
	case len(inputs) > 1 && (err == nil || filepath.Ext(c.output) != ""):
		return b, usagef("-o %s looks like a file, but several images need a folder; end it in /", c.output)
	case len(inputs) > 1:
		b.folder = c.output
	}
	suffix, besideSuffix, kind, besideKind := ".rgb565", ".rgb565", output.Kind(couldBeRaw), output.Kind(couldBeRaw)
	if c.format == "png" {
		// Beside its input, the name itself says whose file it is.
		suffix, besideSuffix, kind, besideKind = ".png", ".indexed.png", convertMark.Kind(), isIndexedPNG
	}
	for _, input := range inputs {
		stem, f := strings.TrimSuffix(input, filepath.Ext(input)), output.File{Source: input, Path: c.output}
		switch {
		case c.output == "":
			f.Path, f.Replaces = stem+besideSuffix, besideKind
		case b.folder != "":
			f.Path, f.Replaces = output.Join(b.folder, filepath.Base(stem)+suffix), kind
		case strings.EqualFold(filepath.Ext(c.output), ".png") != (c.format == "png"):
			return b, usagef("-o %s does not suit the format %s; end it in %s, or in / for a folder, or choose another -format", c.output, c.format, suffix)
		}
		b.files = append(b.files, f)
	}
	b.skipEarlierResults()
	return b, output.Check(b.files, append(b.sources(), c.paletteFile())...)
}

func (b *batch) sources() (inputs []string) {
	for _, f := range b.files {
		inputs = append(inputs, f.Source)
	}
	return inputs
}

// skipEarlierResults drops the inputs that other inputs were converted to before,
// which a pattern such as *.png picks up when it is used a second time.
func (b *batch) skipEarlierResults() {
	var earlier []string
	for _, f := range b.files {
		if f.Replaces != nil && f.Replaces.Includes(f.Path) && !output.NewSet(f.Source).Has(f.Path) {
			earlier = append(earlier, f.Path)
		}
	}
	results := output.NewSet(earlier...)
	b.files = slices.DeleteFunc(b.files, func(f output.File) bool {
		skip := results.Has(f.Source)
		if skip {
			b.skipped = append(b.skipped, f.Source)
		}
		return skip
	})
}

func isIndexedPNG(old output.Sample) bool {
	config, _ := png.DecodeConfig(bytes.NewReader(old.Head))
	_, indexed := config.ColorModel.(color.Palette)
	return indexed
}

// couldBeRaw rules out what it can, since raw pixels have no room for a mark.
func couldBeRaw(old output.Sample) bool {
	_, _, err := image.DecodeConfig(bytes.NewReader(old.Head))
	return old.Size%2 == 0 && err != nil && !isText(old.Head)
}

// isText reports whether data is printable ASCII. Pixels can be that too: the two
// bytes of one in the default palette are alike, and a flat colour repeats its own.
func isText(data []byte) bool {
	alike, flat := true, true
	for i, b := range data {
		if b > unicode.MaxASCII || !unicode.IsPrint(rune(b)) && !unicode.IsSpace(rune(b)) {
			return false
		}
		alike, flat = alike && b == data[i&^1], flat && b == data[i&1]
	}
	return !alike && !flat
}
