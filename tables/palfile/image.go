package palfile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"
	"slices"

	"github.com/blit8/blit8/internal/bmp"
)

// maxPixels bounds the images that must be decoded to learn their palette.
const maxPixels = 1 << 24

func checkSize(c image.Config, limit int) error {
	if c.Height > 0 && c.Width > limit/c.Height {
		return fmt.Errorf("the image is %d×%d, over the limit of %d pixels", c.Width, c.Height, limit)
	}
	return nil
}

// straight does not go through RGBA for an NRGBA, which would lose the colour of a transparent one.
func straight(c color.Color) color.NRGBA { return color.NRGBAModel.Convert(c).(color.NRGBA) }

func straightAll(p color.Palette) (colors []color.NRGBA) {
	for _, c := range p {
		colors = append(colors, straight(c))
	}
	return colors
}

func readPNG(data []byte) ([]color.NRGBA, error) {
	return readImage("PNG", data, png.DecodeConfig, png.Decode)
}

// isBMP checks the size of the second header too, since "BM" alone could be a colour.
func isBMP(data []byte) bool {
	return len(data) >= 18 && string(data[:2]) == "BM" &&
		slices.Contains([]uint32{12, 16, 40, 52, 56, 64, 108, 124}, binary.LittleEndian.Uint32(data[14:]))
}

func readBMP(data []byte) ([]color.NRGBA, error) {
	return readImage("BMP", data, bmp.DecodeConfig, bmp.Decode)
}

func readImage(name string, data []byte, decodeConfig func(io.Reader) (image.Config, error), decode func(io.Reader) (image.Image, error)) ([]color.NRGBA, error) {
	config, err := decodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("damaged %s: %w", name, err)
	}
	if p, ok := config.ColorModel.(color.Palette); ok {
		return straightAll(p), nil
	}
	if err := checkSize(config, maxPixels/4); err != nil {
		return nil, err
	}
	m, err := decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("damaged %s: %w", name, err)
	}
	if colors, ok := stripColors(m); ok {
		return colors, nil
	}
	return distinctColors(m), nil
}

// stripColors reads an image that is one row or column of plain squares, which may
// be single pixels. Repeats are kept, or later entries would change their indices.
func stripColors(m image.Image) (colors []color.NRGBA, ok bool) {
	size := m.Bounds().Size()
	side, length := min(size.X, size.Y), max(size.X, size.Y)
	if length%side != 0 || length/side > 256 {
		return nil, false
	}
	for y := range size.Y {
		for x := range size.X {
			c, square := straight(m.At(x, y)), max(x, y)/side
			if square == len(colors) {
				colors = append(colors, c)
			} else if c != colors[square] {
				return nil, false
			}
		}
	}
	return colors, true
}

func distinctColors(m image.Image) (colors []color.NRGBA) {
	size, seen := m.Bounds().Size(), map[color.NRGBA]bool{}
	for i := range size.X * size.Y {
		if c := straight(m.At(i%size.X, i/size.X)); !seen[c] {
			seen[c], colors = true, append(colors, c)
		}
	}
	return colors
}

func readGIF(data []byte) ([]color.NRGBA, error) {
	config, err := gif.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("damaged GIF: %w", err)
	}
	if err := checkSize(config, maxPixels); err != nil {
		return nil, err
	}
	m, err := gif.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("damaged GIF: %w", err)
	}
	// The decoder blanks a frame's transparent entries. If the frame uses the
	// global table, their colours are still there.
	frame, global := straightAll(m.(*image.Paletted).Palette), straightAll(config.ColorModel.(color.Palette))
	for i := range min(len(frame), len(global)) {
		if frame[i].A == 0 {
			global[i].A = 0
		} else if frame[i] != global[i] {
			return frame, nil
		}
	}
	copy(frame, global)
	return frame, nil
}
