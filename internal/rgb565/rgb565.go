// Package rgb565 converts between 16-bit and 24-bit colour, and defines the
// default palette in those terms.
package rgb565

import "image/color"

// Pack keeps the top bits of each channel of a colour that has red in its low
// byte, then green and blue.
func Pack(rgb uint32) uint16 { return uint16(rgb&0xf8<<8 | rgb>>5&0x7e0 | rgb>>19&0x1f) }

// Widen repeats the top bits of each channel, so that Pack undoes it and the
// brightest value becomes 255.
func Widen(v uint16) color.RGBA {
	r, g, b := uint8(v>>8)&0xf8, uint8(v>>3)&0xfc, uint8(v<<3)
	return color.RGBA{R: r | r>>5, G: g | g>>6, B: b | b>>5, A: 0xff}
}

// Default returns the colour of an index in the default palette.
func Default(index uint8) color.RGBA { return Widen(uint16(index) * 0x101) }
