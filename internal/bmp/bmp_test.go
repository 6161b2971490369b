package bmp_test

import (
	"bytes"
	"encoding/binary"
	"image/color"
	"slices"
	"testing"

	"github.com/blit8/blit8/internal/bmp"
)

// file returns a BMP of two pixels. Masks lie within a long header, or after a short one.
func file(headerSize, bits, compression uint32, masks []uint32, palette, pixels string) []byte {
	fields := append([]uint32{headerSize, 2, 1, 1 | bits<<16, compression, 0, 0, 0, uint32(len(palette) / 4), 0}, masks...)
	header, _ := binary.Append(nil, binary.LittleEndian, fields)
	header = append(header, make([]byte, max(int(headerSize)-len(header), 0))...)
	start, _ := binary.Append([]byte("BM"), binary.LittleEndian, []uint32{0, 0, uint32(14 + len(header) + len(palette))})
	return slices.Concat(start, header, []byte(palette+pixels))
}

func TestVariants(t *testing.T) {
	const palette, withAlpha = "\x00\x00\xff\x00\xff\x00\x00\x00", "\x00\x00\xff\xff\xff\x00\x00\x00"
	argb := []uint32{0xff0000, 0xff00, 0xff, 0xff << 24}
	for name, c := range map[string]struct {
		file  []byte
		alpha uint8 // of the second pixel
	}{
		"1 bit":                   {file(40, 1, 0, nil, palette, "\x40\x00\x00\x00"), 255},
		"run lengths of 8 bits":   {file(40, 8, 1, nil, palette, "\x01\x00\x01\x01"), 255},
		"run lengths of 4 bits":   {file(40, 4, 2, nil, palette, "\x02\x01"), 255},
		"RGB555":                  {file(40, 16, 0, nil, "", "\x00\x7c\x1f\x00"), 255},
		"RGB565":                  {file(40, 16, 3, []uint32{0xf800, 0x7e0, 0x1f}, "", "\x00\xf8\x1f\x00"), 255},
		"V5 with no alpha mask":   {file(124, 32, 0, nil, "", withAlpha), 255},
		"V5 with an alpha mask":   {file(124, 32, 0, []uint32{0, 0, 0, 0xff << 24}, "", withAlpha), 0},
		"56 bytes, as Aseprite's": {file(56, 32, 3, argb, "", withAlpha), 0},
	} {
		m, err := bmp.Decode(bytes.NewReader(c.file))
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		got := [2]color.Color{color.NRGBAModel.Convert(m.At(0, 0)), color.NRGBAModel.Convert(m.At(1, 0))}
		if got != [2]color.Color{color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 0, 255, c.alpha}} {
			t.Errorf("%s: the pixels are %v", name, got)
		}
		if _, err := bmp.Decode(bytes.NewReader(c.file[:len(c.file)-2])); err == nil {
			t.Errorf("%s: a file that was cut short was accepted", name)
		}
	}
}
