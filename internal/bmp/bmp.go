// Package bmp decodes BMP files through gobmp, which reads every common variant.
// It corrects two cases in which that would give wrong pixels and no error.
package bmp

import (
	"bytes"
	"encoding/binary"
	"image"
	"io"

	"github.com/jsummers/gobmp"
)

// DecodeConfig returns an image's size and colour model.
func DecodeConfig(r io.Reader) (image.Config, error) { return gobmp.DecodeConfig(r) }

// Decode reads an image. One that has a palette is an *image.Paletted.
func Decode(r io.Reader) (image.Image, error) {
	header, err := io.ReadAll(io.LimitReader(r, masksEnd))
	if err != nil {
		return nil, err
	}
	honourAlphaMask(header)
	return gobmp.Decode(io.MultiReader(bytes.NewReader(header), r, cutShort{}))
}

// Offsets in the file.
const (
	infoSize    = 14
	bitCount    = 28
	compression = 30
	colorMasks  = 54
	alphaMask   = 66
	masksEnd    = 70
)

// honourAlphaMask spells out the implied masks of a plain 32-bit file whose header
// has an alpha mask. gobmp would ignore that, and make the image opaque.
func honourAlphaMask(header []byte) {
	const plain, bitFields = 0, 3
	le := binary.LittleEndian
	if len(header) == masksEnd && le.Uint32(header[infoSize:]) >= masksEnd-infoSize && le.Uint16(header[bitCount:]) == 32 &&
		le.Uint32(header[compression:]) == plain && le.Uint32(header[alphaMask:]) == 0xff<<24 {
		le.PutUint32(header[compression:], bitFields)
		for i, mask := range []uint32{0xff0000, 0xff00, 0xff} {
			le.PutUint32(header[colorMasks+4*i:], mask)
		}
	}
}

// cutShort follows the file. At io.EOF, gobmp would leave the rest of a run-length image blank.
type cutShort struct{}

func (cutShort) Read([]byte) (int, error) { return 0, io.ErrUnexpectedEOF }
