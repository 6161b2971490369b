package blit8

import "unsafe"

// The pure-Go kernels that write every pixel. Their loops stop before they step
// to the next row, because a pointer must not leave its buffer.

// beatsMemmove reports whether moving a row by words is faster than calling
// memmove, which in WebAssembly is a call out to the host.
func beatsMemmove(width int) bool { return width <= 32 || inWasm && width <= 160 }

// copyGeneric covers a short row with pieces that overlap, and loads them all before it stores any.
func copyGeneric(r *rect) {
	dst, src, dstStride, srcStride, width, rows := r.dst.at, r.src.at, r.dst.stride, r.src.stride, r.width, r.height
	switch {
	case width < 4:
		for ; ; dst, src = unsafe.Add(dst, dstStride), unsafe.Add(src, srcStride) {
			*pixel(dst, 0), *pixel(dst, width>>1), *pixel(dst, width-1) = *pixel(src, 0), *pixel(src, width>>1), *pixel(src, width-1)
			if rows--; rows == 0 {
				return
			}
		}
	case width <= 8:
		for ; ; dst, src = unsafe.Add(dst, dstStride), unsafe.Add(src, srcStride) {
			a, b := half(src, 0), half(src, width-4)
			putHalf(dst, 0, a)
			putHalf(dst, width-4, b)
			if rows--; rows == 0 {
				return
			}
		}
	case width <= 16:
		for ; ; dst, src = unsafe.Add(dst, dstStride), unsafe.Add(src, srcStride) {
			putTwoWords(dst, 0, width-8, word(src, 0), word(src, width-8))
			if rows--; rows == 0 {
				return
			}
		}
	case beatsMemmove(width):
		for ; ; dst, src = unsafe.Add(dst, dstStride), unsafe.Add(src, srcStride) {
			third := max(width-32, 0)
			a, b, c, d := word(src, third), word(src, third+8), word(src, width-16), word(src, width-8)
			for x := 0; x < width-32; x += 32 {
				putTwoWords(dst, x, x+8, word(src, x), word(src, x+8))
				putTwoWords(dst, x+16, x+24, word(src, x+16), word(src, x+24))
			}
			putTwoWords(dst, third, third+8, a, b)
			putTwoWords(dst, width-16, width-8, c, d)
			if rows--; rows == 0 {
				return
			}
		}
	default:
		r.moveRows()
	}
}

func putTwoWords(row unsafe.Pointer, x0, x1 int, w0, w1 uint64) {
	putWord(row, x0, w0)
	putWord(row, x1, w1)
}

func fillGeneric(r *rect, index uint8) {
	dst, stride, width, rows, w := r.dst.at, r.dst.stride, r.width, r.height, uint64(index)*everyByte
	switch {
	case width <= 8:
		storeSmall(r.dst, width, rows, index)
	case width <= 16:
		for ; ; dst = unsafe.Add(dst, stride) {
			putTwoWords(dst, 0, width-8, w, w)
			if rows--; rows == 0 {
				return
			}
		}
	case width <= 256:
		for third := max(width-32, 0); ; dst = unsafe.Add(dst, stride) {
			for x := 0; x < third; x += 32 {
				putTwoWords(dst, x, x+8, w, w)
				putTwoWords(dst, x+16, x+24, w, w)
			}
			putTwoWords(dst, third, third+8, w, w)
			putTwoWords(dst, width-16, width-8, w, w)
			if rows--; rows == 0 {
				return
			}
		}
	default:
		fillByCopying(r, index)
	}
}

// fillByCopying spreads the start of the first row along it, and that row downwards.
func fillByCopying(r *rect, index uint8) {
	const start = 256
	fillGeneric(&rect{width: start, height: 1, dst: r.dst}, index)
	first := r.dst.shortRow(0, r.width)
	for filled := start; filled < len(first); {
		filled += copy(first[filled:], first[:min(filled, 4096)])
	}
	for y := 1; y < r.height; y++ {
		copy(r.dst.shortRow(y, r.width), first)
	}
}

func remapGeneric(r *rect, t *[256]uint8) {
	for y := range r.height {
		dst, src := r.rowsAt(y)
		x := 0
		for last := r.width - 8; x <= last; x += 8 {
			d, s := eight(dst, x), eight(src, x)
			d[0], d[1], d[2], d[3] = t[s[0]], t[s[1]], t[s[2]], t[s[3]]
			d[4], d[5], d[6], d[7] = t[s[4]], t[s[5]], t[s[6]], t[s[7]]
		}
		for ; x < r.width; x++ {
			*pixel(dst, x) = t[*pixel(src, x)]
		}
	}
}

// lookupGeneric writes table[s][t], with t from the second plane.
func lookupGeneric(r *rect, second *plane, b *Blend) {
	table := planeOf(b.rows, 0).at
	for y := range r.height {
		dst, src := r.rowsAt(y)
		lookupRow(dst, src, second.moved(0, y).at, r.width, table)
	}
}

// lookupRow sets dst[x] = table[a[x]][b[x]]. Inlined, its loop would run out of registers.
func lookupRow(dst, a, b unsafe.Pointer, n int, table unsafe.Pointer) {
	x := 0
	for ; x+8 <= n; x += 8 {
		d := eight(dst, x)
		even, odd := offsets(word(a, x), word(b, x))
		d[0], d[2], d[4], d[6] = entry(table, even), entry(table, even>>16), entry(table, even>>32), entry(table, even>>48)
		d[1], d[3], d[5], d[7] = entry(table, odd), entry(table, odd>>16), entry(table, odd>>32), entry(table, odd>>48)
	}
	for ; x < n; x++ {
		*pixel(dst, x) = *pixel(table, int(*pixel(a, x))<<8|int(*pixel(b, x)))
	}
}

func (r *rect) rowsAt(y int) (dst, src unsafe.Pointer) {
	return r.dst.moved(0, y).at, r.src.moved(0, y).at
}

// pickGeneric stretches one byte at a time, from the given rows and columns of src.
func pickGeneric(to, from plane, rows, columns []int) {
	for y, row := range rows {
		dst := to.shortRow(y, len(columns))
		if y > 0 && row == rows[y-1] {
			copy(dst, to.shortRow(y-1, len(dst)))
			continue
		}
		src, x := from.moved(0, row).at, 0
		for ; x < len(columns)-3; x += 4 {
			d, c := (*[4]uint8)(dst[x:]), (*[4]int)(columns[x:])
			d[0], d[1], d[2], d[3] = *pixel(src, c[0]), *pixel(src, c[1]), *pixel(src, c[2]), *pixel(src, c[3])
		}
		for ; x < len(columns); x++ {
			dst[x] = *pixel(src, columns[x])
		}
	}
}
