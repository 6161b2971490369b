package tiled

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/gif" // the formats that need no other module
	_ "image/jpeg"
	_ "image/png"
	"io"
	"io/fs"
	"math"
	"path"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxFileBytes = 128 << 20
	maxMemory    = 1 << 30
	// maxPixel bounds every size and coordinate, so that sums of a few fit a scene's on any machine.
	maxPixel = 1 << 24

	// About how much memory each of these takes.
	elementBytes, propertyBytes, spriteBytes = 512, 64, 256
)

var errMemory = errors.New("the map would take more than the limit of 1 GiB to load")

// spend counts some things of a size towards maxMemory, before they are allocated.
func (l *loader) spend(size, count int) error {
	if l.spent += float64(size) * float64(count); l.spent > maxMemory {
		return errMemory
	}
	return nil
}

// spendOn is spend for an area of things, whose sides must not be negative.
func (l *loader) spendOn(area image.Point, size int) error {
	if area.X > maxPixel || area.Y > maxPixel {
		return errMemory
	}
	return l.spend(size*area.X, area.Y)
}

// checkRange fails unless all the values are from least to maxPixel.
func checkRange[T int | float64](what string, least T, values ...T) error {
	for _, v := range values {
		if !(v >= least && v <= maxPixel) {
			return fmt.Errorf("%s has %v, which is not from %d to %d", what, v, int(least), maxPixel)
		}
	}
	return nil
}

// resolve returns the name of a file that another refers to.
func resolve(from, reference string) (string, error) {
	slashed := strings.ReplaceAll(reference, `\`, "/")
	name := path.Join(path.Dir(from), slashed)
	if path.IsAbs(slashed) || strings.Contains(slashed, ":/") || !fs.ValidPath(name) {
		return "", fmt.Errorf("%q lies outside the file system that the map is loaded from", reference)
	}
	return name, nil
}

func (l *loader) read(name string) ([]byte, error) {
	f, err := l.fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxFileBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > maxFileBytes:
		return nil, fmt.Errorf("the file is over the limit of %d MiB", maxFileBytes>>20)
	}
	return data, l.spend(len(data), 1)
}

// parse reads XML or JSON, whichever a file holds.
func (l *loader) parse(name string, into any) error {
	data, err := l.read(name)
	if err != nil {
		return err
	}
	if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return err
	}
	switch start := bytes.TrimSpace(data); {
	case bytes.HasPrefix(start, []byte("{")):
		if err := l.spend(elementBytes, bytes.Count(data, []byte("{"))+bytes.Count(data, []byte("null"))); err != nil {
			return err
		}
		return json.Unmarshal(data, into)
	case bytes.HasPrefix(start, []byte("<")):
		if err := l.spend(elementBytes, bytes.Count(data, []byte("<"))-bytes.Count(data, []byte("</"))); err != nil {
			return err
		}
		return xml.Unmarshal(data, into)
	}
	return errors.New("the file is neither XML nor JSON")
}

// A sheet is a decoded image, from which parts can be taken.
type sheet interface {
	image.Image
	SubImage(image.Rectangle) image.Image
}

// sheet returns the image that a file refers to.
func (l *loader) sheet(from string, f *imageFile) (sheet, error) {
	if f.Source == "" {
		return nil, errors.New("an image has no file; embedded images are not supported")
	}
	name, err := resolve(from, f.Source)
	if err != nil {
		return nil, err
	}
	if l.sheets[name] == nil {
		if l.sheets[name], err = l.decodeImage(name); err != nil {
			return nil, fmt.Errorf("image %s: %w", name, err)
		}
	}
	return l.sheets[name], nil
}

func (l *loader) decodeImage(name string) (sheet, error) {
	data, err := l.read(name)
	if err != nil {
		return nil, err
	}
	config, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if err := l.spendOn(image.Pt(config.Width, config.Height), 4); err != nil {
		return nil, err
	}
	m, _, err := image.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	if s, ok := m.(sheet); ok {
		return s, nil
	}
	return straight(m), nil
}

// parseColor reads #RRGGBB or #AARRGGBB. The # is optional, and "" gives nil.
func parseColor(text string) (color.Color, error) {
	if text == "" {
		return nil, nil
	}
	digits := strings.TrimPrefix(text, "#")
	if len(digits) == 6 {
		digits = "ff" + digits
	}
	n, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 8 {
		return nil, fmt.Errorf("the colour %q is not #RRGGBB or #AARRGGBB", text)
	}
	return color.NRGBA{uint8(n >> 16), uint8(n >> 8), uint8(n), uint8(n >> 24)}, nil
}

// A vector is a point that need not be a whole pixel.
type vector struct{ x, y float64 }

// rounded returns the nearest pixel. Halves round up, as they do in the editor.
func (v vector) rounded() image.Point {
	return image.Pt(int(math.Floor(v.x+0.5)), int(math.Floor(v.y+0.5)))
}
