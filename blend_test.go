package blit8

import (
	"image"
	"testing"
	"unsafe"

	"github.com/blit8/blit8/internal/guard"
	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/internal/structure"
	"github.com/blit8/blit8/kernels"
)

func tableOf(entry func(s, d int) int) *[256][256]uint8 {
	t := new([256][256]uint8)
	for i := range 1 << 16 {
		t[i>>8][i&255] = uint8(entry(i>>8, i&255))
	}
	return t
}

func byField(l [3]uint8, mix func(s, d, top int) int) *[256][256]uint8 {
	return tableOf(func(s, d int) (result int) {
		for _, mask := range l {
			m, u := int(mask), int(mask&-mask)
			result |= mix(s&m/u, d&m/u, m/u) * u
		}
		return result
	})
}

type kindCase struct {
	name  string
	table *[256][256]uint8
	want  op.Op
}

func kindCases() []kindCase {
	cases := []kindCase{
		{"tint", tableOf(func(s, _ int) int { return s * 7 }), op.Tint},
		{"shade", tableOf(func(_, d int) int { return d * 7 }), op.Shade},
		{"general", tableOf(func(s, d int) int { return s + d }), op.Blend},
		{"16 colours", tableOf(func(s, d int) int { return (s + d) % 16 }), op.Blend16},
		{"32 colours", tableOf(func(s, d int) int { return (s + d) % 29 }), op.Blend32},
	}
	for i, l := range [][3]uint8{{0x07, 0x18, 0xe0}, {0x03, 0x1c, 0xe0}, {0x07, 0x38, 0xc0}} {
		sliding := []op.Op{op.Sliding, op.Sliding, op.Separable}[i]
		cases = append(cases,
			kindCase{"alpha", byField(l, func(s, d, _ int) int { return (5*s + 11*d + 8) / 16 }), sliding},
			kindCase{"additive", byField(l, func(s, d, top int) int { return min(s+d, top) }), sliding},
			kindCase{"shadow", byField(l, func(s, d, _ int) int { return max(d-s, 0) }), sliding},
			kindCase{"multiply", byField(l, func(s, d, top int) int { return s * d / top }), op.Separable})
	}
	return cases
}

// Every kind gives the same pixels, so no test of pixels would notice a table
// that has lost its fast kernel.
func TestNewBlendFindsTheCheapestKind(t *testing.T) {
	for i, c := range kindCases() {
		if got := NewBlend(c.table).kind; got != c.want {
			t.Errorf("case %d, %s: kind %v, want %v", i, c.name, got, c.want)
		}
	}
}

func TestAnyOneChangedEntryMakesATableGeneral(t *testing.T) {
	for _, c := range kindCases() {
		if c.want == op.Blend16 || c.want == op.Blend32 { // their kernels rely on no entry
			continue
		}
		for i := 0; i < 1<<16; i += 1 + i%509 {
			entry, bit := &c.table[i>>8][i&255], uint8(1)<<(i%7+i%2)
			*entry ^= bit
			if structure.Find(c.table).Kind != op.Blend {
				t.Fatalf("%s: entry %#x went unnoticed", c.name, i)
			}
			*entry ^= bit
		}
	}
}

// fence moves a value without pointers next to a guard page.
func fence[T any](t *testing.T, v *T, atEnd bool) *T {
	return (*T)(planeOf(guard.New(t, sizeOf[T]()).Copy(bytesOf(unsafe.Slice(v, 1)), atEnd), 0).at)
}

// The tests in fuzz fence all that callers pass in. This fences what blit8 owns.
func TestKernelsStayWithinTheirOwnTables(t *testing.T) {
	for _, c := range kindCases() {
		for _, atEnd := range []bool{false, true} {
			b := NewBlend(c.table)
			b.rows = fence(t, c.table, atEnd)[:]
			if b.line != nil {
				b.line = fence(t, b.line, atEnd)
			}
			if b.fields != nil {
				b.fields = fence(t, b.fields, atEnd)
			}
			if b.corner != nil {
				b.corner = guard.New(t, len(b.corner)).Copy(b.corner, atEnd)
			}
			region := guard.New(t, 1<<12)
			for _, tier := range kernels.Available() {
				for _, width := range op.ClassStarts {
					for _, index := range []uint8{0, 255} {
						r, o := image.Rect(0, 0, width, 1), &Options{Key: KeyOf(1), Blend: b, Tier: tier}
						src, plain, packed := image.NewPaletted(r, nil), image.NewPaletted(r, nil), image.NewPaletted(r, nil)
						for _, m := range []*image.Paletted{src, plain, packed} {
							Fill(m, r, index, nil)
						}
						p := Pack(src, 1)
						p.cells = unsafe.Slice((*cell)(planeOf(region.Copy(bytesOf(p.cells), atEnd), 0).at), len(p.cells))
						Draw(plain, r.Min, src, r, o)
						DrawPacked(packed, r.Min, p, r, o)
						if want := c.table[index][index]; plain.Pix[width-1] != want || packed.Pix[width-1] != want {
							t.Fatalf("%s on %v, width %d: wrong pixel", c.name, tier, width)
						}
					}
				}
			}
		}
	}
}
