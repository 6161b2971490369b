package blit8

import (
	"math/bits"
	"unsafe"

	"github.com/blit8/blit8/internal/op"
)

// The pure-Go kernels for packed sprites.

// runGeneric is drawWords for the cells of a packed sprite.
func (j *cellJob) runGeneric() {
	key, flip, last := j.key.repeated(), j.op.Has(op.Flip), j.width-8
	table, remap, row := j.blendTable(), j.activeRemap(), 0
	for i := range j.cells {
		c := &j.cells[i]
		x, s, offset := j.origin+int(c.place&^endsRow), little.Uint64(c.pixels[:]), row
		row += j.dst.stride & int(int8(c.place)>>7)
		if uint(x) > uint(last) {
			// Move the cell inside, and its pixels back. Those that shift in are the key.
			inside := min(max(x, 0), last)
			if uint(x-inside+7) > 14 {
				continue
			}
			s, x = (s^key.index)<<(8*max(x-inside, 0))>>(8*max(inside-x, 0))^key.index, inside
		}
		if flip {
			s, x = bits.ReverseBytes64(s), last-x
		}
		hidden, d := key.hidden(s), word(j.dst.at, offset+x)
		if remap != nil {
			s = remapFour(remap, uint32(s)) | remapFour(remap, uint32(s>>32))<<32
		}
		if table != nil {
			even, odd := offsets(s, d)
			s = blendFour(table, even) | blendFour(table, odd)<<8
		}
		putWord(j.dst.at, offset+x, s^(s^d)&hidden)
	}
}

// copyCells copies those cells of a block's rows that lie in the visible slots.
// Column 0 of the first row goes to dst + offset. Inlined, it runs out of registers.
//
//go:noinline
func copyCells(dst unsafe.Pointer, offset, stride int, rows []slots, cells unsafe.Pointer, visible slots) {
	upToVisible, next := visible|(visible-1), 0
	for _, row := range rows {
		// Right to left: where two cells overlap, the left one has the pixels.
		n := next + (row & upToVisible).count()
		for rest := row & visible; rest != 0; rest &= rest - 1 {
			n--
			c := (*cell)(unsafe.Add(cells, n*int(unsafe.Sizeof(cell{}))))
			*eight(dst, offset+int(c.place&^endsRow)) = c.pixels
		}
		offset, next = offset+stride, next+row.count()
	}
}

// copyAllCells is copyCells for whole rows that hold only the key so far. XOR
// lets it go forwards, as the CPU prefetches, although two cells may overlap.
//
//go:noinline
func copyAllCells(dst unsafe.Pointer, offset, stride int, cells []cell, key uint8) {
	keys := uint64(key) * everyByte
	for i := range cells {
		c := &cells[i]
		x := offset + int(c.place&^endsRow)
		putWord(dst, x, word(dst, x)^keys^word(unsafe.Pointer(&c.pixels), 0))
		offset += stride & int(int8(c.place)>>7)
	}
}
