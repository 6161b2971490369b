// Package palfile reads palette files.
package palfile

import (
	"errors"
	"fmt"
	"image/color"
	"io"
	"io/fs"
	"path"
	"strings"
)

// MaxSize is the size of the largest file that [Read] takes.
const MaxSize = 1 << 20

// ErrFormat is wrapped by the error for a file that could be in several formats,
// or in none. [ReadAs] may still read it.
var ErrFormat = errors.New("its format must be named")

// Read reads a palette of 1 to 256 colours, in any [Format].
//
// It tells formats apart by content. Where that cannot settle it and r is an
// fs.File, such as an *os.File, the extension does: .act, .rgb, .vga and .rgba name
// their formats, and .pal, .raw, .lmp and .col mean raw colours. Any other file
// passes as raw colours only if it has 16, 32, 64, 128 or 256, or is the size of
// the PLAYPAL of Doom or Hexen. Raw colours are [VGA] if no byte is over 63, and
// otherwise [RGB]; if they also fit [RGBA] or 512 [NES] colours, that is an error.
//
// Opaque entries are color.RGBA. The others are color.NRGBA, so that a
// transparent entry keeps its colour, except in a GIF frame's local table. An
// error in text names its line.
func Read(r io.Reader) (color.Palette, error) { return ReadAs(r, Auto) }

// ReadAs is [Read] for a file whose format the caller names.
func ReadAs(r io.Reader, f Format) (color.Palette, error) {
	colors, err := read(r, f)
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

func read(r io.Reader, f Format) ([]color.NRGBA, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > MaxSize:
		return nil, errors.New("the file is over the limit of 1 MiB")
	case f == Auto:
		if f, err = detect(data, extension(r)); err != nil {
			return nil, err
		}
	case readers[f] == nil:
		return nil, fmt.Errorf("unknown %v", f)
	}
	return readers[f](data)
}

// extension returns that of r's name in lower case, if r is a file.
func extension(r io.Reader) string {
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil {
			return strings.ToLower(path.Ext(info.Name()))
		}
	}
	return ""
}
