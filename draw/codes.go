package draw

import (
	"encoding/binary"
	"image"
	"image/color"
)

// A codedImage gives each pixel of an image as a code of four bytes, so that work
// done for one pixel can be remembered for all that are like it.
type codedImage struct {
	// read returns up to span codes from (x, y) rightwards: buf filled, or as much of the image's own memory.
	read func(buf []uint8, x, y int) []uint8
	// own is nil unless the codes are the image's own memory. It returns any number of them.
	own func(x, y, n int) []uint8
	// color returns what image/draw reads for a code.
	color func(code uint32) color.RGBA64
	rgba  bool // a code is red, green, blue and alpha, premultiplied or not
	asIs  bool // it is what color returns, in 8 bits
	lossy bool // the image may have more than the codes' 8 bits a channel
}

// matchable reports whether a Matcher can take the codes as colours.
func (m *codedImage) matchable(codes []uint8) bool {
	return m.asIs || m.rgba && commonAlphaBits(codes) == 0xff
}

// commonAlphaBits returns the bits that are set in the alpha of every RGBA code.
func commonAlphaBits(codes []uint8) uint8 {
	all, le := ^uint64(0), binary.LittleEndian
	for ; len(codes) >= 32; codes = codes[32:] {
		all &= le.Uint64(codes) & le.Uint64(codes[8:]) & le.Uint64(codes[16:]) & le.Uint64(codes[24:])
	}
	alpha := uint8(all>>24) & uint8(all>>56)
	for ; len(codes) >= 4; codes = codes[4:] {
		alpha &= codes[3]
	}
	return alpha
}

// span is how many pixels are read at once.
const span = 256

const opaqueCode = 0xff << 24

func codeAt(codes []uint8, i int) uint32 { return binary.LittleEndian.Uint32(codes[4*i:]) }

func setCode(codes []uint8, i int, code uint32) { binary.LittleEndian.PutUint32(codes[4*i:], code) }

// A block is some codes in a row. Its fixed size spares the inner loops their bounds checks.
type block [4 * blockSize]uint8

const blockSize = 16

func (b *block) code(i int) uint32 { return binary.LittleEndian.Uint32(b[4*i:]) }

// flat reports whether the codes are all the same, as most are in sprite sheets and cartoons.
func (b *block) flat() bool {
	return b.code(0) == b.code(blockSize-1) && string(b[4:]) == string(b[:len(b)-4])
}

// codeOf narrows a colour to 8 bits a channel.
func codeOf(c color.RGBA64) uint32 {
	return uint32(c.R>>8) | uint32(c.G>>8)<<8 | uint32(c.B>>8)<<16 | uint32(c.A>>8)<<24
}

func premultipliedColor(code uint32) color.RGBA64 {
	return color.RGBA64{uint16(code&0xff) * 0x101, uint16(code>>8&0xff) * 0x101, uint16(code>>16&0xff) * 0x101, uint16(code>>24) * 0x101}
}

func straightColor(code uint32) color.RGBA64 {
	r, g, b, a := color.NRGBA{uint8(code), uint8(code >> 8), uint8(code >> 16), uint8(code >> 24)}.RGBA()
	return color.RGBA64{uint16(r), uint16(g), uint16(b), uint16(a)}
}

func newCodedImage(m image.Image) codedImage {
	switch m := m.(type) {
	case *image.RGBA:
		return codedRGBA(m, premultipliedColor, true)
	case *image.NRGBA:
		return codedRGBA((*image.RGBA)(m), straightColor, false)
	case *image.Gray:
		return codedImage{rgba: true, asIs: true, color: premultipliedColor, read: func(buf []uint8, x, y int) []uint8 {
			for i, grey := range m.Pix[m.PixOffset(x, y):][:len(buf)/4] {
				setCode(buf, i, uint32(grey)*0x010101|opaqueCode)
			}
			return buf
		}}
	case *image.Paletted:
		return codedImage{color: func(index uint32) color.RGBA64 { return wide(m.Palette[index]) }, read: func(buf []uint8, x, y int) []uint8 {
			for i, index := range m.Pix[m.PixOffset(x, y):][:len(buf)/4] {
				setCode(buf, i, uint32(index))
			}
			return buf
		}}
	case *image.YCbCr:
		return codedYCbCr(m)
	}
	read, colors := newReader(m), new([span]color.RGBA64)
	return codedImage{rgba: true, lossy: true, color: straightColor, read: func(buf []uint8, x, y int) []uint8 {
		read(colors[:len(buf)/4], x, y)
		for i, c := range colors[:len(buf)/4] {
			setCode(buf, i, codeOf(unpremultiplied(c)))
		}
		return buf
	}}
}

func codedRGBA(m *image.RGBA, color func(uint32) color.RGBA64, asIs bool) codedImage {
	return codedImage{
		rgba: true, asIs: asIs, color: color,
		own:  func(x, y, n int) []uint8 { return m.Pix[m.PixOffset(x, y):][:4*n] },
		read: func(buf []uint8, x, y int) []uint8 { return m.Pix[m.PixOffset(x, y):][:len(buf)] },
	}
}

func codedYCbCr(m *image.YCbCr) codedImage {
	var shift uint // from a column of pixels to one of chroma
	switch m.SubsampleRatio {
	case image.YCbCrSubsampleRatio422, image.YCbCrSubsampleRatio420:
		shift = 1
	case image.YCbCrSubsampleRatio411, image.YCbCrSubsampleRatio410:
		shift = 2
	}
	return codedImage{
		color: func(code uint32) color.RGBA64 {
			r, g, b, _ := color.YCbCr{uint8(code), uint8(code >> 8), uint8(code >> 16)}.RGBA()
			return color.RGBA64{uint16(r), uint16(g), uint16(b), 0xffff}
		},
		read: func(buf []uint8, x, y int) []uint8 {
			first := m.COffset(x, y) - x>>shift
			for i, luma := range m.Y[m.YOffset(x, y):][:len(buf)/4] {
				at := first + (x+i)>>(shift&3)
				if x < 0 { // where package image rounds the other way
					at = m.COffset(x+i, y)
				}
				setCode(buf, i, uint32(luma)|uint32(m.Cb[at])<<8|uint32(m.Cr[at])<<16)
			}
			return buf
		},
	}
}

// unpremultiplied rounds up, which restores the 8-bit channels of a color.NRGBA.
func unpremultiplied(c color.RGBA64) color.RGBA64 {
	if c.A == 0 || c.A == 0xffff {
		return c
	}
	full := func(v uint16) uint16 { return uint16(min((uint32(v)*0xffff+uint32(c.A)-1)/uint32(c.A), 0xffff)) }
	return color.RGBA64{full(c.R), full(c.G), full(c.B), c.A}
}
