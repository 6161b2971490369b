// Package imagefile reads and writes the files of the command and the benchmarks.
package imagefile

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	_ "image/gif"
	_ "image/jpeg"
	_ "image/png"
	"io"
	"os"

	_ "golang.org/x/image/bmp"
)

// MaxSide and MaxPixels are the limits on an image's size.
const (
	MaxSide   = 1 << 16
	MaxPixels = 1 << 26
)

// Read decodes a PNG, GIF, JPEG or BMP file. It refuses one that is past the
// limits by its header alone. Errors start with the path.
func Read(path string) (image.Image, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	m, err := decode(f)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

func decode(f *os.File) (image.Image, error) {
	if info, err := f.Stat(); err == nil && info.IsDir() {
		return nil, fmt.Errorf("a folder, not an image")
	}
	var header bytes.Buffer // kept, because a pipe cannot be read again
	size, _, err := image.DecodeConfig(io.TeeReader(f, &header))
	switch {
	case err == image.ErrFormat:
		return nil, fmt.Errorf("not a PNG, GIF, JPEG or BMP image")
	case err != nil:
		return nil, fmt.Errorf("cannot decode the image: %w", err)
	case size.Width <= 0 || size.Height <= 0:
		return nil, fmt.Errorf("the image is empty (%d×%d)", size.Width, size.Height)
	case max(size.Width, size.Height) > MaxSide || size.Width > MaxPixels/size.Height:
		return nil, fmt.Errorf("%d×%d is past the limit of %d pixels a side and %d in all", size.Width, size.Height, MaxSide, MaxPixels)
	}
	m, _, err := image.Decode(io.MultiReader(&header, f))
	if err != nil {
		return nil, fmt.Errorf("cannot decode the image: %w", err)
	}
	// A GIF's first frame may cover only part of the picture.
	if whole := image.Rect(0, 0, size.Width, size.Height); m.Bounds() != whole {
		canvas := image.NewNRGBA(whole)
		draw.Draw(canvas, m.Bounds(), m, m.Bounds().Min, draw.Src)
		return canvas, nil
	}
	return m, nil
}
