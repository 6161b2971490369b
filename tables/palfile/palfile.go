// Package palfile reads palette files.
package palfile

import (
	"bytes"
	"errors"
	"fmt"
	"image/color"
	"io"
)

// MaxSize is the size of the largest file that [Read] takes.
const MaxSize = 1 << 20

// Read reads a palette of 1 to 256 colours. It tells formats apart by content:
//
//   - GIMP (.gpl) and JASC (.pal) text, with or without alpha;
//   - a hex list: RRGGBB a line, bare or after # or 0x, or paint.net's AARRGGBB;
//   - Adobe ACT, whose transparent index is ignored, and RIFF PAL;
//   - raw RGB triples. Of several palettes in a row it gives the first. If no
//     byte is over 63, they are taken as 6-bit VGA values;
//   - the palette of a PNG or of a GIF's first frame, or the distinct colours of
//     a PNG that has no palette.
//
// Opaque entries are color.RGBA. The others are color.NRGBA, so that a
// transparent entry keeps its colour, except in a GIF frame's local table. An
// error in text names its line.
func Read(r io.Reader) (color.Palette, error) {
	colors, err := read(r)
	switch {
	case err != nil:
	case len(colors) == 0:
		err = errors.New("the file has no colours")
	case len(colors) > 256:
		err = tooMany(len(colors))
	}
	if err != nil {
		return nil, fmt.Errorf("palfile: %w", err)
	}
	p := make(color.Palette, len(colors))
	for i, c := range colors {
		if p[i] = c; c.A == 0xff {
			p[i] = color.RGBA(c)
		}
	}
	return p, nil
}

func tooMany(n int) error { return fmt.Errorf("the file has %d colours; a palette has at most 256", n) }

func read(r io.Reader) ([]color.NRGBA, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > MaxSize:
		return nil, errors.New("the file is over the limit of 1 MiB")
	}
	starts := func(magic string) bool { return bytes.HasPrefix(data, []byte(magic)) }
	switch {
	case starts("\x89PNG"):
		return readPNG(data)
	case starts("GIF87a"), starts("GIF89a"):
		return readGIF(data)
	case starts("RIFF"):
		return readRIFF(data)
	}
	if colors, isText, err := readText(data); isText {
		return colors, err
	}
	if name := otherFormat(data); name != "" {
		return nil, fmt.Errorf("this is %s, not a palette in a known format", name)
	}
	return readRaw(data)
}
