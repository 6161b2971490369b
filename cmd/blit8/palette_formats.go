package main

import (
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/blit8/blit8"
)

var paletteEncoders = map[string]func(color.Palette) ([]byte, error){
	".gpl": textEncoder(gimpText), ".pal": textEncoder(jascText), ".hex": textEncoder(hexText), ".png": swatch,
}

// textEncoder keeps to a format's plain form where it can, since few programs read
// alpha in one. A key at the end is left out: that is where convert puts it anyway.
func textEncoder(text func(colors []color.NRGBA, withAlpha bool) []byte) func(color.Palette) ([]byte, error) {
	return func(p color.Palette) ([]byte, error) {
		if slices.IndexFunc(p, isTransparent) == len(p)-1 {
			p = p[:len(p)-1]
		}
		colors, withAlpha := make([]color.NRGBA, len(p)), false
		for i, c := range p {
			colors[i] = color.NRGBAModel.Convert(c).(color.NRGBA)
			withAlpha = withAlpha || colors[i].A != 0xff
		}
		return text(colors, withAlpha), nil
	}
}

func gimpText(colors []color.NRGBA, withAlpha bool) []byte {
	text := []byte("GIMP Palette\nName: blit8\nColumns: 16\n")
	if withAlpha {
		text = append(text, "Channels: RGBA\n"...)
	}
	text = append(text, "#\n"...)
	for i, c := range colors {
		if text = fmt.Appendf(text, "%3d %3d %3d", c.R, c.G, c.B); withAlpha {
			text = fmt.Appendf(text, " %3d", c.A)
		}
		text = fmt.Appendf(text, "\tIndex %d\n", i)
	}
	return text
}

func jascText(colors []color.NRGBA, withAlpha bool) []byte {
	text := fmt.Appendf(nil, "JASC-PAL\r\n0100\r\n%d\r\n", len(colors))
	for _, c := range colors {
		if text = fmt.Appendf(text, "%d %d %d", c.R, c.G, c.B); withAlpha {
			text = fmt.Appendf(text, " %d", c.A)
		}
		text = append(text, "\r\n"...)
	}
	return text
}

func hexText(colors []color.NRGBA, withAlpha bool) (text []byte) {
	for _, c := range colors {
		if withAlpha {
			text = fmt.Appendf(text, "%02x", c.A)
		}
		text = fmt.Appendf(text, "%02x%02x%02x\n", c.R, c.G, c.B)
	}
	return text
}

// swatch returns an indexed PNG with a square for each entry. The last one fills out its row.
func swatch(p color.Palette) ([]byte, error) {
	const across, side = 16, 16
	m := image.NewPaletted(image.Rect(0, 0, min(len(p), across)*side, (len(p)+across-1)/across*side), p)
	for i := range p {
		blit8.Fill(m, image.Rectangle{image.Pt(i%across, i/across).Mul(side), m.Rect.Max}, uint8(i), nil)
	}
	return paletteMark.PNG(m)
}
