package palfile

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/png"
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
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("damaged PNG: %w", err)
	}
	if p, ok := config.ColorModel.(color.Palette); ok {
		return straightAll(p), nil
	}
	if err := checkSize(config, maxPixels/4); err != nil {
		return nil, err
	}
	m, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("damaged PNG: %w", err)
	}
	var colors []color.NRGBA
	seen := map[color.NRGBA]bool{}
	for i := range config.Width * config.Height {
		if c := straight(m.At(i%config.Width, i/config.Width)); !seen[c] {
			seen[c], colors = true, append(colors, c)
		}
	}
	return colors, nil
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
