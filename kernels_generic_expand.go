package blit8

import (
	"math/bits"
	"unsafe"

	"github.com/blit8/blit8/internal/op"
)

// The pure-Go kernels that write colours.

func (j *job) expandGeneric() {
	words, size, key, last := &(*Expander)(j.tables).words, j.op.PixelSize(), j.key.repeated(), j.width-8
	put := func(dst unsafe.Pointer, word int, v uint64) { little.PutUint64(eight(dst, 8*word)[:], v) }
	for y := range j.height {
		dstRow, src := j.rowsAt(y)
		x := 0
		switch {
		case j.op == op.Default16:
			for ; x <= last; x += 8 {
				dst, s := unsafe.Add(dstRow, 2*x), eight(src, x)
				put(dst, 0, doubled(little.Uint32(s[:])))
				put(dst, 1, doubled(little.Uint32(s[4:])))
			}
		case j.op.Has(op.Keyed):
			for ; x <= last; x += 8 {
				s := eight(src, x)
				for shown := everyByte &^ key.hidden(little.Uint64(s[:])); shown != 0; shown &= shown - 1 {
					i := bits.TrailingZeros64(shown) / 8 & 7
					putColour(dstRow, x+i, size, words[s[i]])
				}
			}
		case size == 2:
			for ; x <= last; x += 8 {
				dst, s := unsafe.Add(dstRow, 2*x), eight(src, x)
				put(dst, 0, words[s[0]]>>48|words[s[1]]>>32|words[s[2]]>>16|words[s[3]])
				put(dst, 1, words[s[4]]>>48|words[s[5]]>>32|words[s[6]]>>16|words[s[7]])
			}
		default:
			for ; x <= last; x += 8 {
				dst, s := unsafe.Add(dstRow, 4*x), eight(src, x)
				put(dst, 0, words[s[0]]>>32|words[s[1]])
				put(dst, 1, words[s[2]]>>32|words[s[3]])
				put(dst, 2, words[s[4]]>>32|words[s[5]])
				put(dst, 3, words[s[6]]>>32|words[s[7]])
			}
		}
		for ; x < j.width; x++ {
			if s := *pixel(src, x); !j.key.hides(s) {
				putColour(dstRow, x, size, words[s])
			}
		}
	}
}

// doubled repeats each of four bytes.
func doubled(four uint32) uint64 {
	v := uint64(four)
	v = (v | v<<16) & 0x0000ffff0000ffff
	v = (v | v<<8) & 0x00ff00ff00ff00ff
	return v | v<<8
}

func putColour(row unsafe.Pointer, x, size int, word uint64) {
	if size == 2 {
		little.PutUint16((*[2]uint8)(unsafe.Add(row, 2*x))[:], uint16(word>>48))
	} else {
		little.PutUint32((*[4]uint8)(unsafe.Add(row, 4*x))[:], uint32(word>>32))
	}
}

// magnifyGeneric writes each pixel's colour scale times, eight bytes at once.
// What overshoots a pixel is overwritten by the next.
func magnifyGeneric(dst, src []uint8, words *[256]uint64, scale, size int) {
	span, shift, repeat := scale*size, 32, uint64(1<<32|1)
	if size == 2 {
		shift, repeat = 48, 1<<48|1<<32|1<<16|1
	}
	row, x := start(dst), 0
	for _, s := range src[:len(src)-min(len(src), 2)] {
		colours := words[s] >> (shift & 63) * repeat
		for i := 0; i < span; i += 8 {
			little.PutUint64(eight(row, x+i)[:], colours)
		}
		x += span
	}
	for x /= size; x < len(src)*scale; x++ {
		putColour(row, x, size, words[src[x/scale]])
	}
}
