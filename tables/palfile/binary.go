package palfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image/color"
	"slices"
)

const fullSize = 256 * 3

// entries reads colours of size bytes, of which the first three are RGB.
func entries(data []byte, size int) (colors []color.NRGBA) {
	for c := range slices.Chunk(data, size) {
		colors = append(colors, color.NRGBA{c[0], c[1], c[2], 0xff})
	}
	return colors
}

func readRaw(data []byte) ([]color.NRGBA, error) {
	switch {
	case len(data) == fullSize+4:
		// ACT. Aseprite writes 0 as the transparent index whether there is one or not.
		count := int(binary.BigEndian.Uint16(data[fullSize:]))
		if count > 256 {
			return nil, tooMany(count)
		} else if count == 0 {
			count = 256
		}
		return entries(data[:3*count], 3), nil
	case len(data)%3 != 0:
		return nil, fmt.Errorf("not a palette: it has no known heading, and %d bytes are not a whole number of RGB triples", len(data))
	case len(data) > fullSize && len(data)%fullSize != 0:
		return nil, fmt.Errorf("read as raw RGB, %w", tooMany(len(data)/3))
	}
	if slices.Max(data) < 64 {
		for i, v := range data {
			data[i] = v<<2 | v>>4
		}
	}
	return entries(data[:min(len(data), fullSize)], 3), nil
}

func readRIFF(data []byte) ([]color.NRGBA, error) {
	if len(data) < 12 || string(data[8:12]) != "PAL " {
		return nil, errors.New("this RIFF file is not a palette")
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

// otherFormat names files that people mistake for palettes, and whose size might
// let them pass for raw ones.
func otherFormat(data []byte) string {
	for magic, name := range map[string]string{
		"\xff\xd8\xff\xe0": "a JPEG image", "\xff\xd8\xff\xe1": "a JPEG image", "\xff\xd8\xff\xdb": "a JPEG image",
		"ASEF": "an Adobe swatch exchange file", "8BPS": "a Photoshop image", "PK\x03\x04": "a zip archive",
		"\x1f\x8b\x08": "a gzip file", "%PDF": "a PDF file", "\x7fELF": "a program",
	} {
		if bytes.HasPrefix(data, []byte(magic)) {
			return name
		}
	}
	holdsOwnSize := func(offset int) bool {
		return len(data) > offset+8 && binary.LittleEndian.Uint32(data[offset:]) == uint32(len(data))
	}
	switch {
	case bytes.HasPrefix(data, []byte("BM")) && holdsOwnSize(2):
		return "a BMP image"
	case holdsOwnSize(0) && string(data[4:6]) == "\xe0\xa5":
		return "an Aseprite sprite"
	}
	return ""
}
