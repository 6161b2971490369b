package blit8

import (
	"math/bits"
	"unsafe"

	"github.com/blit8/blit8/internal/op"
)

// The pure-Go kernels that take a key and a flip.

// copyWords is the keyed or flipped copy of at least eight pixels a row. The last
// word overlaps the one before, so it is computed first and stored last.
func copyWords(st *style, r *rect) {
	key, last := st.key.repeated(), r.width-8
	if st.op.Has(op.Flip) {
		for y := range r.height {
			dst, src := r.rowsAt(y)
			tail := key.over(bits.ReverseBytes64(word(src, 0)), word(dst, last))
			for x, from := 0, last; from > 0; x, from = x+8, from-8 {
				putWord(dst, x, key.over(bits.ReverseBytes64(word(src, from)), word(dst, x)))
			}
			putWord(dst, last, tail)
		}
		return
	}
	dst, src := r.dst.at, r.src.at
	for rows := r.height; ; dst, src = unsafe.Add(dst, r.dst.stride), unsafe.Add(src, r.src.stride) {
		tail := key.over(word(src, last), word(dst, last))
		for x := 0; x < last; x += 8 {
			putWord(dst, x, key.over(word(src, x), word(dst, x)))
		}
		putWord(dst, last, tail)
		if rows--; rows == 0 {
			return
		}
	}
}

// drawWords draws rows of whole words, and skips those that the key hides. A
// narrow row makes one word of its first and last four pixels, and rows of just
// four go in pairs.
func drawWords[V any](st *style, r *rect) {
	v := variantOf[V](nil)
	key, flip, remap := st.key.repeated(), st.op.Has(op.Flip), st.remap
	var table unsafe.Pointer
	var srcMask, dstMask, shift uint64
	if v&blends != 0 {
		table = planeOf(st.blend.rows, 0).at
	}
	if v&blendsLive != 0 {
		t := st.blend.live
		table, srcMask, dstMask, shift = planeOf(t.entries, 0).at, uint64(t.srcLow|t.srcHigh)*everyByte, uint64(t.dstMask)*everyByte, t.dstBits%16
	}
	dst, src, rows, last := r.dst.at, r.src.at, r.height, r.width-8
	srcGap, dstGap, step := last+4, last+4, 1 // from one half to the other, and in rows
	if v&narrow != 0 && r.width == 4 && rows > 1 {
		srcGap, dstGap, step = r.src.stride, r.dst.stride, 2
	}
	for x := 0; ; {
		var s, d uint64
		if v&narrow != 0 {
			s, d = half(src, 0)|half(src, srcGap)<<32, half(dst, 0)|half(dst, dstGap)<<32
			if flip {
				s = bits.RotateLeft64(bits.ReverseBytes64(s), 32*(step-1))
			}
		} else if s, d = word(src, x), word(dst, x); flip {
			s = bits.ReverseBytes64(word(src, last-x))
		}
		if v&narrow != 0 || s != key.index || key.enabled == 0 {
			hidden := key.hidden(s)
			if v&remaps != 0 {
				s = remapFour(remap, uint32(s)) | remapFour(remap, uint32(s>>32))<<32
			}
			if v&(blends|blendsLive) != 0 {
				even, odd := offsets(s, d)
				if v&blendsLive != 0 {
					even, odd = liveOffsets(s&srcMask, d&dstMask, shift)
				}
				s = blendFour(table, even) | blendFour(table, odd)<<8
			}
			if s = s&^hidden | d&hidden; v&narrow == 0 {
				putWord(dst, x, s)
			} else {
				putHalf(dst, 0, s)
				putHalf(dst, dstGap, s>>32)
			}
		}
		if x += 8; v&narrow == 0 && x <= last {
			continue
		}
		if rows -= step; rows <= 0 {
			return
		}
		if v&narrow != 0 && rows < step { // an odd last row pairs with itself
			srcGap, dstGap = 0, 0
		}
		x, dst, src = 0, unsafe.Add(dst, step*r.dst.stride), unsafe.Add(src, step*r.src.stride)
	}
}

// drawInStrips draws the whole words of all rows, and then the narrow strip that is left.
func drawInStrips(s *style, r *rect) {
	dst, src, height, whole, left := r.dst, r.src, r.height, r.width&^7, r.width&7
	flipped, band := allIf(s.op.Has(op.Flip)), height
	// Where the two overlap, the words of one row could be the source of an earlier row's strip.
	if lead, reach := dst.after(src), height*max(dst.stride, -dst.stride); meet(lead, reach, reach) && lead != 0 && dst.stride == src.stride {
		band = 1
	}
	words, rest := rect{whole, band, dst, src.moved(left&flipped, 0)}, rect{left, band, dst.moved(whole, 0), src.moved(whole&^flipped, 0)}
	for {
		s.runGeneric(&words, nil)
		s.runGeneric(&rest, nil)
		if height -= band; height == 0 {
			return
		}
		words.dst, words.src, rest.dst, rest.src = words.dst.moved(0, 1), words.src.moved(0, 1), rest.dst.moved(0, 1), rest.src.moved(0, 1)
	}
}

// drawPixels draws rows that are too short for drawWords.
func drawPixels[V any](st *style, r *rect) {
	v := variantOf[V](nil)
	key, remap, first, step := st.key.orNone(), st.remap, 0, 1
	if st.op.Has(op.Flip) {
		first, step = r.width-1, -1
	}
	var table unsafe.Pointer
	srcMask, dstMask, shift := 0xff, 0xff, uint64(8)
	if v&blends != 0 {
		table = planeOf(st.blend.rows, 0).at
	}
	if v&blendsLive != 0 {
		t := st.blend.live
		table, srcMask, dstMask, shift = planeOf(t.entries, 0).at, int(t.srcLow|t.srcHigh), int(t.dstMask), t.dstBits%16
	}
	dst, src, rows, width := r.dst.at, unsafe.Add(r.src.at, first), r.height, r.width
	for x := 0; ; {
		s, d := int(*pixel(src, x*step)), int(*pixel(dst, x))
		result := s
		if v&remaps != 0 {
			result = int(remap[s])
		}
		if v&(blends|blendsLive) != 0 {
			result = int(*pixel(table, result&srcMask<<shift|d&dstMask))
		}
		hidden := ((s ^ key) - 1) >> 16 // all ones for the key
		*pixel(dst, x) = uint8(result ^ (result^d)&hidden)
		if x++; x == width {
			if rows--; rows == 0 {
				return
			}
			x, dst, src = 0, unsafe.Add(dst, r.dst.stride), unsafe.Add(src, r.src.stride)
		}
	}
}

func stencilGeneric(st *style, r *rect, third *plane) {
	for y := range r.height {
		dst, pixels := r.dst.row(y, r.width), third.row(y, r.width)
		for x, s := range r.src.row(y, r.width) {
			if to := x; !st.key.hides(s) {
				if st.op.Has(op.Flip) {
					to = r.width - 1 - x
				}
				dst[to] = pixels[x]
			}
		}
	}
}
