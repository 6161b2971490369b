package blit8

import (
	"unsafe"

	"github.com/blit8/blit8/internal/op"
)

// The pure-Go kernels that write colours. Each loop is a function of its own,
// so that the compiler keeps it in registers.

func expandGeneric(s *style, r *rect) {
	words, size, whole := &s.colors.words, s.op.PixelSize(), r.width&^7
	switch keyed := s.op.Has(op.Keyed); {
	case whole == 0:
	case !keyed && size == 4:
		expand32Rows(r, whole, words)
	case s.op == op.Default16 && whole >= 32:
		for y := range r.height {
			dst, src := r.rowsAt(y)
			doubleRow(dst, src, whole&^31, 0x0000ffff0000ffff, 0x00ff00ff00ff00ff, 0x101)
		}
		expand16Rows(r, whole&^31, whole, words)
	case !keyed:
		expand16Rows(r, 0, whole, words)
	default:
		for y := range r.height {
			if dst, src := r.rowsAt(y); size == 2 {
				expandKeyed16Row(dst, src, whole, words, s.key.repeated())
			} else {
				expandKeyed32Row(dst, src, whole, words, s.key.repeated())
			}
		}
	}
	if whole == r.width {
		return
	}
	if size == 2 {
		expandColumns[[2]byte](s, r, whole)
	} else {
		expandColumns[[4]byte](s, r, whole)
	}
}

// expandColumns does the pixels that do not fill a word, with colours of C's
// size. Going down makes long loops of what would be many short ones.
func expandColumns[C any](st *style, r *rect, x int) {
	size, words, key := sizeOf[C](), &st.colors.words, st.key.orNone()
	if x+4 <= r.width && !st.op.Has(op.Keyed) {
		for y := range r.height {
			dst, s := r.dst.moved(x*size, y).at, (*[4]uint8)(r.src.moved(x, y).at)[:]
			if size == 2 {
				putWord(dst, 0, four16(words, s))
			} else {
				putTwoWords(dst, 0, 8, two32(words, s), two32(words, s[2:]))
			}
		}
		x += 4
	}
	for ; x < r.width; x++ {
		dst, src, dstStride, srcStride := r.dst.moved(x*size, 0).at, r.src.moved(x, 0).at, r.dst.stride, r.src.stride
		for rows := r.height; ; dst, src = unsafe.Add(dst, dstStride), unsafe.Add(src, srcStride) {
			if s := *pixel(src, 0); int(s) != key {
				putColour(dst, 0, size, words[s])
			}
			if rows--; rows == 0 {
				break
			}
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

// four16 returns the 16-bit colours of four pixels, and two32 the 32-bit colours of two.

func four16(words *[256]uint64, s []uint8) uint64 {
	return words[s[0]]>>48 | words[s[1]]>>32 | words[s[2]]>>16 | words[s[3]]
}

func two32(words *[256]uint64, s []uint8) uint64 { return words[s[0]]>>32 | words[s[1]] }

// expand16Rows and expand32Rows spell out those and putWord, whose inlining leaves padding in the loop.

func expand16Rows(r *rect, from, to int, words *[256]uint64) {
	for y := 0; y < r.height && from < to; y++ {
		dst, src := r.rowsAt(y)
		for x := from; x < to; x += 8 {
			s, d := eight(src, x), (*[16]uint8)(unsafe.Add(dst, 2*x))
			little.PutUint64(d[0:], words[s[0]]>>48|words[s[1]]>>32|words[s[2]]>>16|words[s[3]])
			little.PutUint64(d[8:], words[s[4]]>>48|words[s[5]]>>32|words[s[6]]>>16|words[s[7]])
		}
	}
}

func expand32Rows(r *rect, n int, words *[256]uint64) {
	for y := range r.height {
		dst, src := r.rowsAt(y)
		for x := 0; x < n; x += 8 {
			s, d := eight(src, x), (*[32]uint8)(unsafe.Add(dst, 4*x))
			little.PutUint64(d[0:], words[s[0]]>>32|words[s[1]])
			little.PutUint64(d[8:], words[s[2]]>>32|words[s[3]])
			little.PutUint64(d[16:], words[s[4]]>>32|words[s[5]])
			little.PutUint64(d[24:], words[s[6]]>>32|words[s[7]])
		}
	}
}

// hiddenColours16 and hiddenColours32 turn a bit for each pixel into a mask of their colours.
var (
	hiddenColours16 = func() (masks [16]uint64) {
		for bit := range 4 {
			for i := range masks {
				masks[i] |= uint64(i>>bit&1) * 0xffff << (16 * bit)
			}
		}
		return masks
	}()
	hiddenColours32 = [4]uint64{0, 1<<32 - 1, 1<<64 - 1<<32, 1<<64 - 1}
)

// hiddenBits returns a bit for each byte of s that equals the key.
func (k wordKey) hiddenBits(s uint64) uint64 {
	return k.hidden(s) & everyByte * 0x0102040810204080 >> 56
}

// putShown stores the bits of w that are not hidden.
func putShown(row unsafe.Pointer, x int, w, hidden uint64) {
	putWord(row, x, w^(w^word(row, x))&hidden)
}

func expandKeyed16Row(dst, src unsafe.Pointer, n int, words *[256]uint64, key wordKey) {
	for x := 0; x < n; x += 8 {
		if hidden := key.hiddenBits(word(src, x)); hidden != 0xff {
			s, d := eight(src, x), unsafe.Add(dst, 2*x)
			putShown(d, 0, four16(words, s[0:]), hiddenColours16[hidden&15])
			putShown(d, 8, four16(words, s[4:]), hiddenColours16[hidden>>4])
		}
	}
}

func expandKeyed32Row(dst, src unsafe.Pointer, n int, words *[256]uint64, key wordKey) {
	for x := 0; x < n; x += 8 {
		if hidden := key.hiddenBits(word(src, x)); hidden != 0xff {
			s, d := eight(src, x), unsafe.Add(dst, 4*x)
			putShown(d, 0, two32(words, s[0:]), hiddenColours32[hidden&3])
			putShown(d, 8, two32(words, s[2:]), hiddenColours32[hidden>>2&3])
			putShown(d, 16, two32(words, s[4:]), hiddenColours32[hidden>>4&3])
			putShown(d, 24, two32(words, s[6:]), hiddenColours32[hidden>>6])
		}
	}
}

func putColour(row unsafe.Pointer, x, size int, entry uint64) {
	if size == 2 {
		little.PutUint16((*[2]uint8)(unsafe.Add(row, 2*x))[:], uint16(entry>>48))
	} else {
		putHalf(row, 4*x, entry>>32)
	}
}

// magnifyGeneric writes each pixel's colour scale times, eight bytes at once.
// What overshoots a pixel is overwritten by the next, up to the last two.
func magnifyGeneric(dst, src []uint8, words *[256]uint64, scale, size int) {
	span, shift, repeat := scale*size, 32, uint64(1<<32|1)
	if size == 2 {
		shift, repeat = 48, 1<<48|1<<32|1<<16|1
	}
	row, most, done := planeOf(dst, 0).at, max(len(src)-2, 0), 0
	if span <= 32 && most >= 8 { // few enough words for a pass each
		done = most &^ 7
		for i := 0; i < span; i += 8 {
			magnifyPass(unsafe.Add(row, min(i, max(span-8, 0))), planeOf(src, 0).at, done, span, words, shift, repeat)
		}
	}
	x := done * span
	for _, s := range src[done:most] {
		colours := words[s] >> (shift & 63) * repeat
		putWord(row, x, colours)
		for i := 8; i < span; i += 8 {
			putWord(row, x+i, colours)
		}
		x += span
	}
	for n := most; n < len(src); n++ {
		for i := range scale {
			putColour(row, n*scale+i, size, words[src[n]])
		}
	}
}

// magnifyPass writes one word for each of n pixels, a multiple of eight.
func magnifyPass(dst, src unsafe.Pointer, n, span int, words *[256]uint64, shift int, repeat uint64) {
	put := func(s uint8) {
		putWord(dst, 0, words[s]>>(shift&63)*repeat)
		dst = unsafe.Add(dst, span)
	}
	for x := 0; x < n; x += 8 {
		s := eight(src, x)
		put(s[0])
		put(s[1])
		put(s[2])
		put(s[3])
		put(s[4])
		put(s[5])
		put(s[6])
		put(s[7])
	}
}
