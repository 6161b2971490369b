package palfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image/color"
	"slices"
)

const pcxHeaderSize = 128

// A pcxHeader is the start of a PCX file.
type pcxHeader struct {
	Magic, Version, Encoding, Bits uint8
	Left, Top, Right, Bottom       uint16
	_                              [2]uint16
	Palette                        [16 * 3]byte
	_, Planes                      uint8
	RowBytes                       uint16
}

// parsePCX checks every field that it can, since the magic is only one byte.
func parsePCX(data []byte) (h pcxHeader, ok bool) {
	if _, err := binary.Decode(data, binary.LittleEndian, &h); err != nil || len(data) <= pcxHeaderSize {
		return h, false
	}
	return h, h.Magic == 10 && h.Version <= 5 && h.Encoding <= 1 && slices.Contains([]uint8{1, 2, 4, 8}, h.Bits) &&
		h.Planes >= 1 && h.Planes <= 4 && h.Left <= h.Right && h.Top <= h.Bottom &&
		8*int(h.RowBytes) > int(h.Right-h.Left)*int(h.Bits)
}

func isPCX(data []byte) bool {
	_, ok := parsePCX(data)
	return ok
}

func readPCX(data []byte) ([]color.NRGBA, error) {
	const paletteMark, versionWithoutPalette = 12, 3
	h, ok := parsePCX(data)
	switch bits := h.Bits * h.Planes; {
	case !ok:
		return nil, errors.New("the file does not have a PCX header")
	case bits == 8:
		start := len(data) - fullSize
		if start <= pcxHeaderSize || data[start-1] != paletteMark {
			return nil, errors.New("the PCX image does not end in a palette; it may have been cut short")
		}
		return readRGB(data[start:])
	case bits == 1 && bytes.Equal(h.Palette[:3], h.Palette[3:6]): // the writer left it blank
		return []color.NRGBA{{0, 0, 0, 0xff}, {0xff, 0xff, 0xff, 0xff}}, nil
	case bits <= 4 && h.Version != versionWithoutPalette:
		return readRGB(h.Palette[:3<<bits])
	default:
		return nil, fmt.Errorf("this PCX image, of %d bits a pixel, has no palette", bits)
	}
}
