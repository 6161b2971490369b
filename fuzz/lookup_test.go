package fuzz

import (
	"bytes"
	"testing"
	"unsafe"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
)

func asRows(entries []byte) [][256]uint8 {
	return unsafe.Slice((*[256]uint8)(entries), len(entries)/256)
}

// FuzzLookup takes all three slices and the table from one buffer.
func FuzzLookup(f *testing.F) {
	for n := range 120 {
		f.Add(uint64(n), uint16(n*n), uint8(n*17))
	}
	f.Fuzz(func(t *testing.T, seed uint64, length uint16, lastRow uint8) {
		d, n, rows := roll(seed), int(length%4000), int(lastRow)+1
		before := d.bytes(4*n + 256*rows)
		dstAt := d.IntN(3*n + 1)
		place := func() int { return [...]int{dstAt, d.IntN(3*n + 1)}[d.IntN(2)] }
		aAt, bAt, tableAt := place(), place(), 4*n-d.IntN(2)*d.IntN(n+1)
		for i := range n {
			before[aAt+i] = uint8(int(before[aAt+i]) % rows)
		}
		want, valid := bytes.Clone(before), n == 0 || rows == 256 || d.IntN(4) > 0
		if valid {
			for i := range n {
				want[dstAt+i] = before[tableAt+256*int(before[aAt+i])+int(before[bAt+i])]
			}
		} else {
			before[aAt+d.IntN(n)] = uint8(rows + d.IntN(2)*d.IntN(256-rows))
			copy(want, before)
		}
		agree(t, before, want, func(pix []byte, tier kernels.Tier) {
			message := panicOf(func() {
				blit8.Lookup(pix[dstAt:], pix[aAt:][:n], pix[bAt:], asRows(pix[tableAt:][:256*rows]), tier)
			})
			if valid != (message == "") {
				t.Fatalf("valid is %t, but the panic is %q", valid, message)
			}
		}, n, rows, dstAt, aAt, bAt, tableAt)
	})
}

// TestSweepLookup reads the first and last entries of short tables that touch guard pages.
func TestSweepLookup(t *testing.T) {
	sweepRules(t, 4, func(f fences, d dice, _ rule, width int) {
		rows := [...]int{1, 34, 255, 256}[d.IntN(4)]
		entries, ab, want := d.bytes(256*rows), d.bytes(2*width), make([]byte, width)
		for i := range width {
			offset := [...]int{0, len(entries) - 1, d.IntN(len(entries))}[d.IntN(3)]
			ab[i], ab[width+i], want[i] = uint8(offset>>8), uint8(offset), entries[offset]
		}
		f.check(t, d.bytes(width), want, ab, func(dst, ab []byte, atEnd bool, tier kernels.Tier) {
			blit8.Lookup(dst, ab[:width], ab[width:], asRows(f.table.Copy(entries, atEnd)), tier)
		}, width, rows)
	})
}
