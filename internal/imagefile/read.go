// Package imagefile reads the images of the command and the benchmarks.
package imagefile

import (
	"bufio"
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"slices"

	"github.com/disintegration/imaging"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/internal/bmp"
)

// MaxSide and MaxPixels are the limits on an image's size.
const (
	MaxSide   = 1 << 16
	MaxPixels = 1 << 26
)

type decoder struct {
	config func(io.Reader) (image.Config, error)
	pixels func(io.Reader) (image.Image, error)
}

// decoders is keyed by a file's first two bytes. The image package's own registry
// will not do: imaging adds a second, weaker BMP decoder to it.
var decoders = map[string]decoder{
	"\x89P":    {png.DecodeConfig, png.Decode},
	"GI":       {gif.DecodeConfig, gif.Decode},
	"BM":       {bmp.DecodeConfig, bmp.Decode},
	"\xff\xd8": {jpeg.DecodeConfig, uprightJPEG},
}

func uprightJPEG(r io.Reader) (image.Image, error) {
	return imaging.Decode(r, imaging.AutoOrientation(true))
}

// Read decodes a PNG, GIF, JPEG or BMP file, and turns a JPEG upright. It refuses
// a file that is past the limits by its header alone. Errors start with the path.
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
	r := bufio.NewReader(f)
	start, err := r.Peek(2)
	if err != nil && err != io.EOF {
		return nil, err
	}
	d, known := decoders[string(start)]
	if !known {
		return nil, fmt.Errorf("not a PNG, GIF, JPEG or BMP image")
	}
	var header bytes.Buffer // kept, because a pipe cannot be read again
	size, err := d.config(io.TeeReader(r, &header))
	switch {
	case err != nil:
		return nil, fmt.Errorf("cannot decode the image: %w", err)
	case size.Width <= 0 || size.Height <= 0:
		return nil, fmt.Errorf("the image is empty (%d×%d)", size.Width, size.Height)
	case max(size.Width, size.Height) > MaxSide || size.Width > MaxPixels/size.Height:
		return nil, fmt.Errorf("%d×%d is past the limit of %d pixels a side and %d in all", size.Width, size.Height, MaxSide, MaxPixels)
	}
	m, err := d.pixels(io.MultiReader(&header, r))
	if err != nil {
		return nil, fmt.Errorf("cannot decode the image: %w", err)
	}
	if frame, ok := m.(*image.Paletted); ok {
		return onCanvas(frame, image.Rect(0, 0, size.Width, size.Height)), nil
	}
	return m, nil
}

// onCanvas surrounds a GIF frame that covers only part of the picture with
// transparent pixels. It keeps the frame's indices if one is free for those.
func onCanvas(frame *image.Paletted, whole image.Rectangle) image.Image {
	if frame.Rect == whole {
		return frame
	}
	var shown [256]bool
	for _, index := range frame.Pix {
		shown[index] = frame.Palette[index] != color.RGBA{}
	}
	free := slices.Index(shown[:], false)
	if free < 0 {
		canvas := image.NewNRGBA(whole)
		draw.Draw(canvas, frame.Rect, frame, frame.Rect.Min, draw.Src)
		return canvas
	}
	p := slices.Clone(frame.Palette)
	p = slices.Replace(p, free, min(free+1, len(p)), color.Color(color.RGBA{}))
	canvas := &image.Paletted{Pix: bytes.Repeat([]uint8{uint8(free)}, whole.Dx()*whole.Dy()), Stride: whole.Dx(), Rect: whole, Palette: p}
	blit8.Draw(canvas, frame.Rect.Min, frame, frame.Rect, nil)
	return canvas
}
