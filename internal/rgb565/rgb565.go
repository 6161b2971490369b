// Package rgb565 converts between 16-bit and 24-bit colour, and defines the
// default palette in those terms.
package rgb565

import "image/color"

// Pack keeps the top bits of each channel.
func Pack(c color.RGBA) uint16 {
	return uint16(c.R&0xf8)<<8 | uint16(c.G&0xfc)<<3 | uint16(c.B>>3)
}

// Widen repeats the top bits of each channel, so that Pack undoes it and the
// brightest value becomes 255.
func Widen(v uint16) color.RGBA {
	r, g, b := uint8(v>>8)&0xf8, uint8(v>>3)&0xfc, uint8(v<<3)
	return color.RGBA{R: r | r>>5, G: g | g>>6, B: b | b>>5, A: 0xff}
}

// Default returns the colour of an index in the default palette.
func Default(index uint8) color.RGBA { return Widen(uint16(index) * 0x101) }
