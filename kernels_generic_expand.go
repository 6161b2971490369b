package blit8

import (
	"math/bits"
	"unsafe"

	"github.com/blit8/blit8/internal/op"
)

// The pure-Go kernels that write colours. Each row is a function of its own,
// so that the compiler keeps its loop in registers.

func (j *job) expandGeneric() {
	words, size, whole := &j.colors.words, j.op.PixelSize(), j.width&^7
	for y := 0; y < j.height && whole > 0; y++ {
		dst, src := j.rowsAt(y)
		switch {
		case j.op.Has(op.Keyed):
			expandKeyedRow(dst, src, whole, words, size, j.key.repeated())
		case j.op == op.Default16 && whole >= 32:
			doubleRow(dst, src, whole&^31, 0x0000ffff0000ffff, 0x00ff00ff00ff00ff, 0x101)
			expand16Row(dst, src, whole&^31, whole, words)
		case size == 2:
			expand16Row(dst, src, 0, whole, words)
		default:
			expand32Row(dst, src, whole, words)
		}
	}
	key := j.key.orNone()
	for x := whole; x < j.width; x++ {
		expandColumn(j.dst.moved(x*size, 0).at, j.src.moved(x, 0).at, j.dst.stride, j.src.stride, j.height, words, size, key)
	}
}

// expandColumn does the pixels that do not fill a word. Going down makes one
// long loop of what would be many short ones.
func expandColumn(dst, src unsafe.Pointer, dstStride, srcStride, height int, words *[256]uint64, size, key int) {
	for ; ; dst, src = unsafe.Add(dst, dstStride), unsafe.Add(src, srcStride) {
		if s := *pixel(src, 0); int(s) != key {
			putColour(dst, 0, size, words[s])
		}
		if height--; height == 0 {
			return
		}
	}
}

// doubleRow writes each of n bytes twice, for a positive multiple of 32. The
// constants are arguments so that they stay in registers.
//
//go:noinline
func doubleRow(dst, src unsafe.Pointer, n int, evenPairs, evenBytes, twice uint64) {
	double := func(d *[64]uint8, s *[32]uint8, x int) {
		v := uint64(little.Uint32(s[x:]))
		v = (v | v<<16) & evenPairs
		little.PutUint64(d[2*x:], (v|v<<8)&evenBytes*twice)
	}
	for ; ; dst, src = unsafe.Add(dst, 64), unsafe.Add(src, 32) {
		d, s := (*[64]uint8)(dst), (*[32]uint8)(src)
		double(d, s, 0)
		double(d, s, 4)
		double(d, s, 8)
		double(d, s, 12)
		double(d, s, 16)
		double(d, s, 20)
		double(d, s, 24)
		double(d, s, 28)
		if n -= 32; n == 0 {
			return
		}
	}
}

func expand16Row(dst, src unsafe.Pointer, from, to int, words *[256]uint64) {
	for x := from; x < to; x += 8 {
		s, d := eight(src, x), (*[16]uint8)(unsafe.Add(dst, 2*x))
		little.PutUint64(d[0:], words[s[0]]>>48|words[s[1]]>>32|words[s[2]]>>16|words[s[3]])
		little.PutUint64(d[8:], words[s[4]]>>48|words[s[5]]>>32|words[s[6]]>>16|words[s[7]])
	}
}

func expand32Row(dst, src unsafe.Pointer, n int, words *[256]uint64) {
	for x := 0; x < n; x += 8 {
		s, d := eight(src, x), (*[32]uint8)(unsafe.Add(dst, 4*x))
		little.PutUint64(d[0:], words[s[0]]>>32|words[s[1]])
		little.PutUint64(d[8:], words[s[2]]>>32|words[s[3]])
		little.PutUint64(d[16:], words[s[4]]>>32|words[s[5]])
		little.PutUint64(d[24:], words[s[6]]>>32|words[s[7]])
	}
}

func expandKeyedRow(dst, src unsafe.Pointer, n int, words *[256]uint64, size int, key wordKey) {
	for x := 0; x < n; x += 8 {
		s := eight(src, x)
		for shown := everyByte &^ key.hidden(little.Uint64(s[:])); shown != 0; shown &= shown - 1 {
			i := bits.TrailingZeros64(shown) / 8 & 7
			putColour(dst, x+i, size, words[s[i]])
		}
	}
}

func putColour(row unsafe.Pointer, x, size int, entry uint64) {
	if size == 2 {
		little.PutUint16((*[2]uint8)(unsafe.Add(row, 2*x))[:], uint16(entry>>48))
	} else {
		little.PutUint32((*[4]uint8)(unsafe.Add(row, 4*x))[:], uint32(entry>>32))
	}
}

// magnifyGeneric writes each pixel's colour scale times, eight bytes at once.
// What overshoots a pixel is overwritten by the next, up to the last two.
func magnifyGeneric(dst, src []uint8, words *[256]uint64, scale, size int) {
	span, shift, repeat := scale*size, 32, uint64(1<<32|1)
	if size == 2 {
		shift, repeat = 48, 1<<48|1<<32|1<<16|1
	}
	row, x := planeOf(dst, 0).at, 0
	for _, s := range src[:len(src)-min(len(src), 2)] {
		colours := words[s] >> (shift & 63) * repeat
		little.PutUint64(eight(row, x)[:], colours)
		for i := 8; i < span; i += 8 {
			little.PutUint64(eight(row, x+i)[:], colours)
		}
		x += span
	}
	for x /= size; x < len(src)*scale; x++ {
		putColour(row, x, size, words[src[x/scale]])
	}
}
