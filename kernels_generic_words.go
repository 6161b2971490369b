package blit8

import (
	"encoding/binary"
	"runtime"
	"unsafe"
)

// Eight pixels as one word, with the leftmost in its low byte on every
// architecture. Everything here is small enough to be inlined. Kernels stay within
// their rectangles by construction, so nothing checks bounds.

const (
	everyByte = 0x0101010101010101
	lowSeven  = 0x7f * everyByte
	evenBytes = 0x00ff00ff00ff00ff
)

var little = binary.LittleEndian

const inWasm = runtime.GOARCH == "wasm"

// rawWords spares WebAssembly the functions of encoding/binary. Its compiler
// rates them so dear that it would inline nothing that uses them.
const rawWords = inWasm

func pixel(row unsafe.Pointer, x int) *uint8 { return (*uint8)(unsafe.Add(row, x)) }

func eight(row unsafe.Pointer, x int) *[8]uint8 { return (*[8]uint8)(unsafe.Add(row, x)) }

func word(row unsafe.Pointer, x int) uint64 {
	if rawWords {
		return *(*uint64)(unsafe.Add(row, x))
	}
	return little.Uint64(eight(row, x)[:])
}

func putWord(row unsafe.Pointer, x int, w uint64) {
	if rawWords {
		*(*uint64)(unsafe.Add(row, x)) = w
	} else {
		little.PutUint64(eight(row, x)[:], w)
	}
}

// half returns four pixels, in the low half of a word.
func half(row unsafe.Pointer, x int) uint64 {
	if rawWords {
		return uint64(*(*uint32)(unsafe.Add(row, x)))
	}
	return uint64(little.Uint32((*[4]uint8)(unsafe.Add(row, x))[:]))
}

func putHalf(row unsafe.Pointer, x int, w uint64) {
	if rawWords {
		*(*uint32)(unsafe.Add(row, x)) = uint32(w)
	} else {
		little.PutUint32((*[4]uint8)(unsafe.Add(row, x))[:], uint32(w))
	}
}

// A wordKey is a Key repeated in every byte of a word.
type wordKey struct{ index, enabled uint64 }

func (k Key) repeated() wordKey {
	return wordKey{uint64(k.index) * everyByte, uint64(k.enabled&0x80) * everyByte}
}

// hidden returns 0xff in the bytes of s that equal the key.
func (k wordKey) hidden(s uint64) uint64 {
	s ^= k.index
	tops := k.enabled &^ (s&lowSeven + lowSeven | s)
	return tops<<1 - tops>>7
}

// over returns s, with d's pixels where the key hides its own.
func (k wordKey) over(s, d uint64) uint64 { return s ^ (s^d)&k.hidden(s) }

func remapFour(t *[256]uint8, s uint32) uint64 {
	return uint64(t[uint8(s)]) | uint64(t[uint8(s>>8)])<<8 | uint64(t[uint8(s>>16)])<<16 | uint64(t[s>>24])<<24
}

// offsets returns the 16-bit table offsets of the even and the odd pixels.
func offsets(s, d uint64) (even, odd uint64) {
	swap := (s ^ d>>8) & evenBytes
	return d ^ swap<<8, s ^ swap
}

func entry(table unsafe.Pointer, offset uint64) uint8 { return *pixel(table, int(uint16(offset))) }

// blendFour returns the entries at four offsets, in every other byte.
func blendFour(table unsafe.Pointer, o uint64) uint64 {
	return uint64(*(*uint8)(unsafe.Add(table, uint16(o)))) | uint64(*(*uint8)(unsafe.Add(table, uint32(o)>>16)))<<16 |
		uint64(*(*uint8)(unsafe.Add(table, uint16(o>>32))))<<32 | uint64(*(*uint8)(unsafe.Add(table, o>>48)))<<48
}

// liveOffsets is offsets for a live table, given operands that are cut to their bits.
func liveOffsets(s, d uint64, shift uint64) (even, odd uint64) {
	return s&evenBytes<<shift | d&evenBytes, s>>8&evenBytes<<shift | d>>8&evenBytes
}

// allIf returns a mask of all bits or none.
func allIf(condition bool) int {
	if condition {
		return -1
	}
	return 0
}
