package palfile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image/color"
	"slices"
)

const (
	fullSize = 256 * 3      // of raw RGB with every entry
	actSize  = fullSize + 4 // of an ACT file that ends in a count and a transparent index
	maxVGA   = 63

	nesColors       = 64
	nesWithEmphasis = 8 * nesColors
)

// entries reads colours of size bytes, of which the first three are RGB.
func entries(data []byte, size int) (colors []color.NRGBA) {
	for c := range slices.Chunk(data, size) {
		colors = append(colors, color.NRGBA{c[0], c[1], c[2], 0xff})
	}
	return colors
}

func readRGB(data []byte) ([]color.NRGBA, error) {
	switch {
	case len(data)%3 != 0:
		return nil, fmt.Errorf("%d bytes are not a whole number of RGB triples", len(data))
	case len(data) > fullSize && len(data)%fullSize != 0:
		return nil, fmt.Errorf("read as raw RGB, %w", tooMany(len(data)/3))
	}
	return entries(data[:min(len(data), fullSize)], 3), nil
}

func readVGA(data []byte) ([]color.NRGBA, error) {
	widened := make([]byte, len(data))
	for i, v := range data {
		if v > maxVGA {
			return nil, fmt.Errorf("byte %d is %d, but VGA values stop at %d", i, v, maxVGA)
		}
		widened[i] = v<<2 | v>>4
	}
	return readRGB(widened)
}

func readRGBA(data []byte) ([]color.NRGBA, error) {
	if len(data)%4 != 0 {
		return nil, fmt.Errorf("%d bytes are not a whole number of RGBA colours", len(data))
	}
	colors := entries(data, 4)
	for i := range colors {
		colors[i].A = data[4*i+3]
	}
	if !slices.ContainsFunc(colors, func(c color.NRGBA) bool { return c.A != 0 }) {
		return entries(data, 4), nil
	}
	return colors, nil
}

func readNES(data []byte) ([]color.NRGBA, error) {
	if len(data) != 3*nesColors && len(data) != 3*nesWithEmphasis {
		return nil, fmt.Errorf("an NES palette has %d or %d bytes, not %d", 3*nesColors, 3*nesWithEmphasis, len(data))
	}
	return readRGB(data[:3*nesColors])
}

func readRIFF(data []byte) ([]color.NRGBA, error) {
	if len(data) < 12 || string(data[:4]) != "RIFF" || string(data[8:12]) != "PAL " {
		return nil, errors.New("the file is not a palette in RIFF form")
	}
	for rest := data[12:]; len(rest) >= 12; {
		size := uint64(binary.LittleEndian.Uint32(rest[4:]))
		if string(rest[:4]) != "data" {
			rest = rest[min(8+size+size%2, uint64(len(rest))):]
			continue
		}
		// Some writers get the chunk's size wrong, so the count decides.
		count, body := int(binary.LittleEndian.Uint16(rest[10:])), rest[12:]
		if len(body) < 4*count {
			return nil, fmt.Errorf("the RIFF palette ends after %d of its %d colours", len(body)/4, count)
		}
		return entries(body[:4*count], 4), nil // each fourth byte is flags
	}
	return nil, errors.New("the RIFF palette has no data chunk")
}
